import type { Conversation, Failure } from "../../protocol/conversation.ts";
import type { Outbox, Unsent } from "../outbox.ts";
import type { ReceivedEvent } from "../read-events.ts";
import { isRunning, reduceConversation } from "../reduce-conversation.ts";

export interface LiveState {
  /** Absent until the first message or file creates the conversation. */
  id?: string;
  /** Absent until it has loaded. */
  conversation?: Conversation;
  unsent: Unsent[];
  /** The server cannot be reached just now. Tries go on. */
  offline: boolean;
  /** The server refuses to give the conversation. Tries have stopped, until `reconnect()`. */
  failure?: Failure;
}

export type Listener = (state: LiveState, event?: ReceivedEvent) => void;

/** This device's copy of a conversation, and those who hear of its changes. It makes no request. */
export class Replica {
  state: LiveState;
  readonly outbox: Outbox;
  readonly listeners = new Set<Listener>();

  constructor(id: string | undefined, outbox: Outbox) {
    this.outbox = outbox;
    this.state = { id, unsent: outbox.messages, offline: false };
  }

  get running(): boolean {
    return isRunning(this.state.conversation);
  }

  apply(event: ReceivedEvent): void {
    const { conversation } = this.state;
    if (!conversation) return;
    this.publish({ conversation: reduceConversation(conversation, event), offline: false }, event);
  }

  edit(change: (conversation: Conversation) => Conversation): void {
    if (this.state.conversation) this.publish({ conversation: change(this.state.conversation) });
  }

  /** Tells the listeners of a change, and of the outbox as it is now. */
  publish(change?: Partial<LiveState>, event?: ReceivedEvent): void {
    this.state = { ...this.state, ...change, unsent: this.outbox.messages };
    for (const listener of this.listeners) {
      try {
        listener(this.state, event);
      } catch (error) {
        // Thrown on, it would pass for a lost connection, and keep the event from the others.
        console.error(error);
      }
    }
  }
}
