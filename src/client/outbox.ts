import { newId } from "../protocol/ids.ts";
import type { TurnRequest } from "../protocol/requests.ts";
import { conversationKey, type DeviceStore } from "./device-store.ts";

/** A message that the server has not yet acknowledged. */
export type Unsent = {
  /** Its idempotency key: however many tries or tabs send it, it begins one turn. */
  key: string;
  request: TurnRequest;
} & ({ status: "queued" | "sending" } | { status: "refused"; reason: string });

/** One conversation's unsent messages, oldest first, kept on the device as well as in memory. */
export class Outbox {
  messages: Unsent[];
  #key: string;
  readonly #store: DeviceStore | undefined;

  constructor(conversation: string | undefined, store?: DeviceStore) {
    this.#key = conversationKey(conversation, "outbox");
    this.#store = store;
    this.messages = store?.read(this.#key) ?? [];
  }

  get next(): Unsent | undefined {
    return this.messages.find(({ status }) => status !== "refused");
  }

  add(request: TurnRequest): void {
    const message: Unsent = { key: newId(), request, status: "queued" };
    this.#edit((messages) => [...messages, message]);
  }

  update(message: Unsent): void {
    this.#edit((messages) => messages.map((old) => (old.key === message.key ? message : old)));
  }

  remove(key: string): void {
    this.#edit((messages) => messages.filter((message) => message.key !== key));
  }

  /** The conversation has just been given its id. */
  moveTo(conversation: string): void {
    const { messages } = this;
    for (const { key } of messages) this.remove(key);
    this.#key = conversationKey(conversation, "outbox");
    this.#edit(() => messages);
  }

  /** The stored list is edited, not overwritten, since other tabs keep their messages there too. */
  #edit(change: (messages: Unsent[]) => Unsent[]): void {
    this.messages = change(this.messages);
    const stored = change(this.#store?.read(this.#key) ?? []);
    this.#store?.write(this.#key, stored.length > 0 ? stored : undefined);
  }
}
