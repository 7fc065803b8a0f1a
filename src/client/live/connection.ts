import type { Conversation } from "../../protocol/conversation.ts";
import type { Api } from "../api.ts";
import { readEvents } from "../read-events.ts";
import { backOffMs, isFinal, wait } from "../retry.ts";
import type { Courier } from "./courier.ts";
import type { Replica } from "./replica.ts";

/** Keeps a replica in step with one request at a time: it loads, delivers, follows or waits. */
export class Connection {
  /** Whether to listen, between turns, for one that begins elsewhere. */
  watching = true;
  readonly #api: Api;
  readonly #replica: Replica;
  readonly #courier: Courier;
  readonly #reports: boolean;
  #step = new AbortController();
  #working = false;

  constructor(api: Api, replica: Replica, courier: Courier, reports: boolean) {
    this.#api = api;
    this.#replica = replica;
    this.#courier = courier;
    this.#reports = reports;
  }

  /** Chooses anew what to do, unless it is waiting for the answer to a message. */
  interrupt(): void {
    if (!this.#courier.awaitingAnswer) this.#step.abort();
    void this.work();
  }

  /** Goes on for as long as there is a listener, or a message to deliver. */
  async work(): Promise<void> {
    if (this.#working) return;
    this.#working = true;
    const replica = this.#replica;
    let failures = 0;
    while (!replica.state.failure && (replica.listeners.size > 0 || replica.outbox.next)) {
      this.#step = new AbortController();
      const { signal } = this.#step;
      const before = replica.state.conversation;
      try {
        await this.#takeStep(signal);
        failures = 0;
      } catch (error) {
        if (signal.aborted) continue;
        if (isFinal(error)) {
          const failure = { code: error.code, message: error.message };
          replica.publish({ offline: false, failure });
          continue;
        }
        if (replica.state.conversation !== before) failures = 0;
        // One dropped connection is routine, and is mended before anyone need be told.
        if (failures > 0) replica.publish({ offline: true });
        await wait(signal, backOffMs(failures++, error));
      }
    }
    this.#working = false;
  }

  async #takeStep(signal: AbortSignal): Promise<void> {
    const { state, outbox, running } = this.#replica;
    const { id, conversation } = state;
    const message = outbox.next;
    if (id && !conversation) {
      this.#replica.publish({ conversation: await this.#api.read(id, signal), offline: false });
    } else if (message && (!running || message.status === "sending")) {
      // A message left as "sending" may be the one that began the running turn. Its key will tell.
      await this.#courier.deliver(message, this.#streamOptions(signal));
    } else if (conversation && (running || this.watching)) {
      await this.#follow(conversation, signal);
    } else {
      await wait(signal);
    }
  }

  async #follow({ id, eventId }: Conversation, signal: AbortSignal): Promise<void> {
    const replica = this.#replica;
    const response = await this.#api.follow(id, eventId, this.#streamOptions(signal));
    replica.publish({ offline: false });
    let heard = false;
    for await (const event of readEvents(response)) {
      heard = true;
      replica.apply(event);
      // A reset can show that the turn has ended, and then the stream stays open for the next.
      if (!replica.running && (replica.outbox.next || !this.watching)) return;
    }
    // A proxy that closes every stream at once must not be asked again at full speed.
    if (!heard) await wait(signal, backOffMs(1));
  }

  #streamOptions(signal: AbortSignal) {
    return { signal, reports: this.#reports && this.#replica.listeners.size > 0 };
  }
}
