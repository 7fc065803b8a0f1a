import { isVitrineError } from "../../protocol/errors.ts";
import type { Api, StreamOptions } from "../api.ts";
import type { Unsent } from "../outbox.ts";
import { readEvents } from "../read-events.ts";
import type { Replica } from "./replica.ts";

/** Takes messages from the outbox to the server, so that each begins exactly one turn. */
export class Courier {
  /** A message has left, and the server has not yet said what became of it. */
  awaitingAnswer = false;
  readonly #api: Api;
  readonly #replica: Replica;
  readonly #model: (() => string | undefined) | undefined;
  #creating: Promise<string> | undefined;

  constructor(api: Api, replica: Replica, model?: () => string | undefined) {
    this.#api = api;
    this.#replica = replica;
    this.#model = model;
  }

  /** Sends a message and reads the turn that it begins. It throws only if no answer came. */
  async deliver({ key, request }: Unsent, options: StreamOptions): Promise<void> {
    const replica = this.#replica;
    replica.outbox.update({ key, request, status: "sending" });
    this.awaitingAnswer = true;
    replica.publish();
    try {
      const id = await this.ensureCreated();
      for await (const event of readEvents(await this.#api.startTurn(id, request, key, options))) {
        if (this.awaitingAnswer) replica.outbox.remove(key);
        this.awaitingAnswer = false;
        const expected = (replica.state.conversation?.turns.length ?? 0) + 1;
        // Either this turn is already here, or others came before it that are not.
        if (event.type === "turn_start" && event.data.id !== expected) return this.#catchUp();
        replica.apply(event);
      }
      if (this.awaitingAnswer) throw new Error("The stream closed before the turn began.");
    } catch (error) {
      if (!isVitrineError(error)) throw error;
      const busy = error.code === "turn_in_progress";
      const status = busy ? "queued" : "refused";
      replica.outbox.update({ key, request, status, reason: error.message });
      replica.publish({ offline: false });
      if (busy) await this.#catchUp();
    } finally {
      this.awaitingAnswer = false;
    }
  }

  async ensureCreated(): Promise<string> {
    if (this.#replica.state.id) return this.#replica.state.id;
    this.#creating ??= this.#create().finally(() => {
      this.#creating = undefined;
    });
    return this.#creating;
  }

  async #create(): Promise<string> {
    const { outbox } = this.#replica;
    // Another tab may hold the same first message, and must come to the same conversation.
    const { id, model } = await this.#api.create(this.#model?.(), outbox.next?.key);
    outbox.moveTo(id);
    // A new conversation is empty, so its first turn need not wait for a snapshot.
    const empty = { title: "", model, turns: [], widgets: [], eventId: "" };
    this.#replica.publish({ id, conversation: { ...empty, id, updatedAt: Date.now() } });
    return id;
  }

  async #catchUp(): Promise<void> {
    const { id } = this.#replica.state;
    if (id) this.#replica.apply({ type: "reset", data: await this.#api.read(id) });
  }
}
