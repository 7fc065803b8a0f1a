import type { Conversation } from "../../../protocol/conversation.ts";
import type { ServerEvent } from "../../../protocol/events.ts";
import { newId } from "../../../protocol/ids.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { encodeEvent, type Reader, Subscriber } from "./subscriber.ts";

/** The place between two turns has an id that every incarnation of the object knows. */
export function afterTurn(turn: number): string {
  return `turn.${turn}`;
}

/**
 * Sends a conversation's events to its subscribers, and keeps those of the latest run, in memory
 * only, for whoever reconnects. A run is a stretch of one turn with nothing taken back.
 */
export class Broadcast {
  #subscribers: Subscriber[] = [];
  #heartbeat: ReturnType<typeof setInterval> | undefined;
  #run = "";
  /** The id of the place just before the log. */
  #start: string;
  #log: { id: string; bytes: Uint8Array }[] = [];

  constructor(lastTurn: number) {
    this.#start = afterTurn(lastTurn);
  }

  /** The id of the latest event. */
  get position(): string {
    return this.#log.at(-1)?.id ?? this.#start;
  }

  get hasReporter(): boolean {
    return this.#subscribers.some(({ isOpen, reader }) => isOpen && reader.reports);
  }

  /** Subscribers stay where they are, and the events of a new turn follow. */
  beginRun(): void {
    this.#start = this.position;
    this.#run = newId(5);
    this.#log = [];
  }

  /** Voids every id given out so far, and has subscribers draw from a snapshot instead. */
  reset(snapshot: () => Conversation, id?: string): void {
    this.beginRun();
    this.#start = id ?? `${this.#run}.0`;
    if (this.#subscribers.length === 0) return;
    this.#sendToAll(encodeEvent(this.#start, { type: "reset", data: snapshot() }));
  }

  publish(event: ServerEvent, id = `${this.#run}.${this.#log.length + 1}`): void {
    const bytes = encodeEvent(id, event);
    this.#log.push({ id, bytes });
    this.#sendToAll(bytes);
  }

  /** The events after an id, or nothing if the id is not known. */
  eventsAfter(id: string | undefined): Uint8Array[] | undefined {
    const index = this.#log.findLastIndex((entry) => entry.id === id);
    if (index < 0 && id !== this.#start) return undefined;
    return this.#log.slice(index + 1).map(({ bytes }) => bytes);
  }

  /** Opens a stream that begins with `backlog`, and goes on to the end of the current or next turn. */
  subscribe(backlog: Uint8Array[], reader: Reader): ReadableStream<Uint8Array> {
    const subscriber = new Subscriber(reader);
    // Something must be sent for the response's headers to leave.
    if (backlog.length > 0) subscriber.send(Buffer.concat(backlog));
    else subscriber.heartbeat();

    this.#subscribers = [...this.#subscribers.filter(({ isOpen }) => isOpen), subscriber];
    if (this.#subscribers.length > LIMITS.subscribersPerConversation) {
      this.#subscribers.shift()?.close();
    }
    this.#heartbeat ??= setInterval(() => this.#beat(), LIMITS.heartbeatMs);
    return subscriber.stream;
  }

  closeAll(): void {
    for (const subscriber of this.#subscribers) subscriber.close();
    this.#subscribers = [];
    // A pending timer would keep the object in memory, and billed.
    clearInterval(this.#heartbeat);
    this.#heartbeat = undefined;
  }

  #sendToAll(bytes: Uint8Array): void {
    for (const subscriber of this.#subscribers) subscriber.send(bytes);
  }

  #beat(): void {
    const isIdle = this.position.startsWith("turn.");
    for (const subscriber of this.#subscribers) {
      if (isIdle && Date.now() - subscriber.openedAt > LIMITS.idleStreamMs) subscriber.close();
      else subscriber.heartbeat();
    }
    if (!this.#subscribers.some(({ isOpen }) => isOpen)) this.closeAll();
  }
}
