import type { Conversation, Failure } from "../protocol/conversation.ts";
import { isVitrineError } from "../protocol/errors.ts";
import type { RenderReport, TurnRequest } from "../protocol/requests.ts";
import type { Api } from "./api.ts";
import type { DeviceStore } from "./device-store.ts";
import { Outbox, type Unsent } from "./outbox.ts";
import { type ReceivedEvent, readEvents } from "./read-events.ts";
import { isRunning, reduceConversation, withReport, withWidget } from "./reduce-conversation.ts";
import { backOffMs, isFinal, wait } from "./retry.ts";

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

export interface LiveOptions {
  id?: string;
  store?: DeviceStore;
  /** Subscribers render widgets and call `report`, so the server should wait for that. */
  reports?: boolean;
  /** Asked when the first message makes the conversation. Without an answer, the default. */
  model?: () => string | undefined;
}

type Listener = (state: LiveState, event?: ReceivedEvent) => void;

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
  state: LiveState;
  readonly #reports: boolean;
  readonly #model: LiveOptions["model"];
  readonly #outbox: Outbox;
  readonly #listeners = new Set<Listener>();
  #step = new AbortController();
  #creating: Promise<string> | undefined;
  #posting = false;
  #working = false;
  #visible = true;

  constructor(api: Api, { id, store, reports = false, model }: LiveOptions = {}) {
    this.api = api;
    this.#reports = reports;
    this.#model = model;
    this.#outbox = new Outbox(id, store);
    this.state = { id, unsent: this.#outbox.messages, offline: false };
  }

  /** The listener hears of each change at once, with the event that caused it if one did. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    void this.#work();
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) this.#rethink();
    };
  }

  /** Begins a turn, after the running one and any messages that are already waiting. */
  send(request: TurnRequest): void {
    this.#outbox.add(request);
    this.#outboxChanged();
  }

  /** Its id. The first message or file makes the conversation, however many come at once. */
  async ensureCreated(): Promise<string> {
    if (this.state.id) return this.state.id;
    this.#creating ??= this.#create().finally(() => {
      this.#creating = undefined;
    });
    return this.#creating;
  }

  resend(message: Unsent): void {
    this.#outbox.update({ ...message, status: "queued" });
    this.#outboxChanged();
  }

  withdraw(message: Unsent): void {
    this.#outbox.remove(message.key);
    this.#set({});
  }

  async stop(): Promise<void> {
    if (this.state.id) await this.api.stop(this.state.id);
  }

  async restore(widget: string, version: number): Promise<void> {
    if (!this.state.id) return;
    const { code, url, ...summary } = await this.api.restore(this.state.id, widget, version);
    this.#change((conversation) => withWidget(conversation, summary));
  }

  report(report: RenderReport): void {
    if (!this.state.id) return;
    // The server waits for a report only so long, so a lost one needs no second try.
    this.api.report(this.state.id, report).catch(() => {});
    this.#change((conversation) => withReport(conversation, report));
  }

  /** Out of sight, an idle conversation gives up its connection: browsers allow few per host. */
  setVisible(visible: boolean): void {
    if (visible === this.#visible) return;
    this.#visible = visible;
    if (this.state.offline || !isRunning(this.state.conversation)) this.#rethink();
  }

  /** Tries again now, instead of at the end of the back-off. */
  reconnect(): void {
    this.#set({ failure: undefined });
    this.#rethink();
  }

  #outboxChanged(): void {
    this.#set({});
    if (!isRunning(this.state.conversation)) this.#rethink();
  }

  /** Cuts short what the loop is waiting for, unless that is the answer to a message. */
  #rethink(): void {
    if (!this.#posting) this.#step.abort();
    void this.#work();
  }

  async #work(): Promise<void> {
    if (this.#working) return;
    this.#working = true;
    let failures = 0;
    while (!this.state.failure && (this.#listeners.size > 0 || this.#outbox.next)) {
      this.#step = new AbortController();
      const { signal } = this.#step;
      const before = this.state.conversation;
      try {
        await this.#takeStep(signal);
        failures = 0;
      } catch (error) {
        if (signal.aborted) continue;
        if (isFinal(error)) {
          this.#set({ offline: false, failure: { code: error.code, message: error.message } });
          continue;
        }
        if (this.state.conversation !== before) failures = 0;
        // One dropped connection is routine, and is mended before anyone need be told.
        if (failures > 0) this.#set({ offline: true });
        await wait(signal, backOffMs(failures++, error));
      }
    }
    this.#working = false;
  }

  async #takeStep(signal: AbortSignal): Promise<void> {
    const { id, conversation } = this.state;
    const message = this.#outbox.next;
    const running = isRunning(conversation);
    if (id && !conversation) {
      this.#set({ conversation: await this.api.read(id, signal), offline: false });
    } else if (message && (!running || message.status === "sending")) {
      // A message left as "sending" may be the one that began the running turn. Its key will tell.
      await this.#deliver(message, signal);
    } else if (conversation && (running || this.#visible)) {
      await this.#follow(conversation, signal);
    } else {
      await wait(signal);
    }
  }

  async #follow({ id, eventId }: Conversation, signal: AbortSignal): Promise<void> {
    const response = await this.api.follow(id, eventId, this.#streamOptions(signal));
    this.#set({ offline: false });
    let heard = false;
    for await (const event of readEvents(response)) {
      heard = true;
      this.#apply(event);
      // A reset can show that the turn has ended, and then the stream stays open for the next.
      if (!isRunning(this.state.conversation) && (this.#outbox.next || !this.#visible)) return;
    }
    // A proxy that closes every stream at once must not be asked again at full speed.
    if (!heard) await wait(signal, backOffMs(1));
  }

  async #deliver(message: Unsent, signal: AbortSignal): Promise<void> {
    const { key, request } = message;
    this.#outbox.update({ key, request, status: "sending" });
    this.#posting = true;
    this.#set({});
    try {
      const id = await this.ensureCreated();
      const response = await this.api.startTurn(id, request, key, this.#streamOptions(signal));
      for await (const event of readEvents(response)) {
        if (this.#posting) this.#outbox.remove(key);
        this.#posting = false;
        const expected = (this.state.conversation?.turns.length ?? 0) + 1;
        // Either this turn is already here, or others came before it that are not.
        if (event.type === "turn_start" && event.data.id !== expected) return this.#catchUp();
        this.#apply(event);
      }
      if (this.#posting) throw new Error("The stream closed before the turn began.");
    } catch (error) {
      if (!isVitrineError(error)) throw error;
      const busy = error.code === "turn_in_progress";
      const reason = error.message;
      this.#outbox.update({ key, request, status: busy ? "queued" : "refused", reason });
      this.#set({ offline: false });
      if (busy) await this.#catchUp();
    } finally {
      this.#posting = false;
    }
  }

  async #create(): Promise<string> {
    // Another tab may hold the same first message, and must come to the same conversation.
    const { id, model } = await this.api.create(this.#model?.(), this.#outbox.next?.key);
    this.#outbox.moveTo(id);
    // A new conversation is empty, so its first turn need not wait for a snapshot.
    const empty = { title: "", model, turns: [], widgets: [], eventId: "" };
    this.#set({ id, conversation: { ...empty, id, updatedAt: Date.now() } });
    return id;
  }

  async #catchUp(): Promise<void> {
    if (this.state.id) this.#apply({ type: "reset", data: await this.api.read(this.state.id) });
  }

  #streamOptions(signal: AbortSignal) {
    return { signal, reports: this.#reports && this.#listeners.size > 0 };
  }

  #apply(event: ReceivedEvent): void {
    const { conversation } = this.state;
    if (!conversation) return;
    this.#set({ conversation: reduceConversation(conversation, event), offline: false }, event);
  }

  #change(change: (conversation: Conversation) => Conversation): void {
    if (this.state.conversation) this.#set({ conversation: change(this.state.conversation) });
  }

  #set(change: Partial<LiveState>, event?: ReceivedEvent): void {
    this.state = { ...this.state, ...change, unsent: this.#outbox.messages };
    for (const listener of this.#listeners) listener(this.state, event);
  }
}
