import type { RenderReport, TurnRequest } from "../protocol/requests.ts";
import type { Api } from "./api.ts";
import type { DeviceStore } from "./device-store.ts";
import { Connection } from "./live/connection.ts";
import { Courier } from "./live/courier.ts";
import { type Listener, type LiveState, Replica } from "./live/replica.ts";
import { Outbox, type Unsent } from "./outbox.ts";
import { withReport, withWidget } from "./reduce-conversation.ts";

export type { LiveState };

export interface LiveOptions {
  id?: string;
  store?: DeviceStore;
  /** Subscribers render widgets and call `report`, so the server should wait for that. */
  reports?: boolean;
  /** Asked when the first message makes the conversation. Without an answer, the default. */
  model?: () => string | undefined;
}

/**
 * A conversation kept in step with the server, over one connection at a time. It works for as long
 * as it has a subscriber or a message to deliver.
 *
 * @example
 * const live = new LiveConversation(createApi({ baseUrl, token }));
 * live.subscribe(({ conversation }) => draw(conversation));
 * live.send({ text: "Show monthly sales as a bar chart" });
 */
export class LiveConversation {
  readonly api: Api;
  readonly #replica: Replica;
  readonly #courier: Courier;
  readonly #connection: Connection;

  constructor(api: Api, { id, store, reports = false, model }: LiveOptions = {}) {
    this.api = api;
    this.#replica = new Replica(id, new Outbox(id, store));
    this.#courier = new Courier(api, this.#replica, model);
    this.#connection = new Connection(api, this.#replica, this.#courier, reports);
  }

  get state(): LiveState {
    return this.#replica.state;
  }

  /** The listener hears of each change at once, with the event that caused it if one did. */
  subscribe(listener: Listener): () => void {
    const { listeners } = this.#replica;
    listeners.add(listener);
    void this.#connection.work();
    return () => {
      listeners.delete(listener);
      if (listeners.size === 0) this.#connection.interrupt();
    };
  }

  /** Begins a turn, after the running one and any messages that are already waiting. */
  send(request: TurnRequest): void {
    this.#replica.outbox.add(request);
    this.#messageQueued();
  }

  resend(message: Unsent): void {
    this.#replica.outbox.update({ ...message, status: "queued" });
    this.#messageQueued();
  }

  withdraw(message: Unsent): void {
    this.#replica.outbox.remove(message.key);
    this.#replica.publish();
  }

  /** Its id. The first message or file makes the conversation, however many come at once. */
  ensureCreated(): Promise<string> {
    return this.#courier.ensureCreated();
  }

  async stop(): Promise<void> {
    if (this.state.id) await this.api.stop(this.state.id);
  }

  async restore(widget: string, version: number): Promise<void> {
    if (!this.state.id) return;
    const { code, url, ...summary } = await this.api.restore(this.state.id, widget, version);
    this.#replica.edit((conversation) => withWidget(conversation, summary));
  }

  report(report: RenderReport): void {
    if (!this.state.id) return;
    // The server waits for a report only so long, so a lost one needs no second try.
    this.api.report(this.state.id, report).catch(() => {});
    this.#replica.edit((conversation) => withReport(conversation, report));
  }

  /**
   * Whether to listen between turns for one that begins elsewhere, as it does at first. That holds
   * a connection, and keeps the conversation's object awake and billed. Watching again catches up.
   */
  setWatching(watching: boolean): void {
    if (watching === this.#connection.watching) return;
    this.#connection.watching = watching;
    if (this.state.offline || !this.#replica.running) this.#connection.interrupt();
  }

  /** Tries again now, instead of at the end of the back-off. */
  reconnect(): void {
    this.#replica.publish({ failure: undefined });
    this.#connection.interrupt();
  }

  #messageQueued(): void {
    this.#replica.publish();
    if (!this.#replica.running) this.#connection.interrupt();
  }
}
