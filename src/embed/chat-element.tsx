import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Chat } from "../chat/chat.tsx";
import type { DeviceStore } from "../client/device-store.ts";
import { LiveConversation } from "../client/live-conversation.ts";
import { userStore } from "../client/user-store.ts";
import type { TurnRequest } from "../protocol/requests.ts";
import { type Connection, VitrineElement } from "./element.tsx";
import type { Emit } from "./events.ts";
import { emitProgress } from "./progress.ts";
import type { VitrineChatElement } from "./types.ts";

/**
 * `<vitrine-chat>`: one conversation, in the app's own view.
 *
 * @example
 * document.querySelector("vitrine-chat").token = () => fetch("/token").then((r) => r.text());
 */
export class VitrineChat extends VitrineElement implements VitrineChatElement {
  readonly #suggestions = signal<string[]>();
  /** What was sent before there was a connection. */
  readonly #waiting: TurnRequest[] = [];
  #open: { live: LiveConversation; store: DeviceStore; key: symbol } | undefined;
  #shown: LiveConversation | undefined;

  constructor() {
    super("height:min(640px,100dvh)");
  }

  get suggestions(): string[] | undefined {
    return this.#suggestions.peek();
  }

  set suggestions(questions: string[] | undefined) {
    this.#suggestions.value = questions;
  }

  send(message: string | TurnRequest): void {
    const request = typeof message === "string" ? { text: message } : message;
    // The view follows a change of `conversation` a moment later, and this belongs to the new one.
    const shown = this.#shown;
    if (shown && shown.state.id === this.attribute("conversation")) shown.send(request);
    else this.#waiting.push(request);
  }

  protected draw({ api, session, theme, emit }: Connection): ComponentChildren {
    const id = this.attribute("conversation");
    // The attribute also changes when the first message makes the conversation, which stays.
    if (this.#open?.live.api !== api || this.#open.live.state.id !== id) {
      const store = userStore(session);
      const model = () => this.attribute("model");
      const live = new LiveConversation(api, { id, store, model, reports: true });
      this.#open = { live, store, key: Symbol() };
    }
    const { live, store, key } = this.#open;
    return (
      <Shown key={key} begin={() => this.#show(live, emit)}>
        <Chat
          live={live}
          store={store}
          theme={theme}
          suggestions={this.#suggestions.value}
          sharing={session.tenant.sharing}
          footnote={session.scripted && <p>Replies are scripted.</p>}
        />
      </Shown>
    );
  }

  #show(live: LiveConversation, emit: Emit): () => void {
    let before = live.state;
    const unsubscribe = live.subscribe((state, event) => {
      const { id, failure, conversation } = state;
      const earlier = before.conversation;
      const [isNew, hasFailed] = [id !== before.id, failure !== before.failure];
      before = state;
      if (!id) return;
      if (isNew) {
        this.setAttribute("conversation", id);
        emit("vitrine-conversation", { id });
      }
      if (hasFailed && failure) emit("vitrine-error", failure);
      if (earlier && conversation) emitProgress(emit, [earlier, conversation], event);
    });
    this.#shown = live;
    for (const request of this.#waiting.splice(0)) live.send(request);
    return () => {
      unsubscribe();
      if (this.#shown === live) this.#shown = undefined;
    };
  }
}

/** Runs `begin` when its children appear, and what that returns when they go. */
function Shown({ begin, children }: { begin(): () => void; children: ComponentChildren }) {
  useLayoutEffect(begin, []);
  return children;
}
