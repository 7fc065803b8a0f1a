import { DurableObject } from "cloudflare:workers";
import type {
  Conversation,
  ConversationSummary,
  TurnAnswer,
  WidgetSummary,
  WidgetVersion,
} from "../../protocol/conversation.ts";
import type { QueryCall } from "../../protocol/declared-queries.ts";
import { notFound } from "../../protocol/errors.ts";
import type { Attachment } from "../../protocol/files.ts";
import type { QueryResult } from "../../protocol/query.ts";
import type { RenderReport, TurnRequest } from "../../protocol/requests.ts";
import type { StorageCall, StorageResult } from "../../protocol/storage.ts";
import type { Principal } from "../addresses.ts";
import type { Env } from "../env.ts";
import type { PinnedModel } from "../models.ts";
import { createState, openState } from "../object-state.ts";
import { Queue } from "../queue.ts";
import { sourceFor, streamAfter } from "./events/streams.ts";
import { type Excerpt, type ExcerptRequest, excerptOf } from "./excerpt.ts";
import { exportConversation } from "./export.ts";
import { requeryBlocks } from "./requery.ts";
import { ConversationState } from "./state.ts";
import { outcomeOf, type TitledAnswer, titledAnswerOf } from "./turn/answers.ts";
import { TurnRunner } from "./turn/runner.ts";
import { startTurn } from "./turn/start.ts";
import type { Viewer } from "./viewer.ts";
import { callStorage, runDeclaredQuery, versionOf } from "./widgets/calls.ts";
import { addGivenVersion } from "./widgets/given-version.ts";
import { changeAsGuest, type GuestChange, guestWidgetOf } from "./widgets/guest.ts";

/**
 * One for each conversation: its turns, its transcript, its widgets and their storage. It may be
 * deleted at any `await`, so `#state` and `#runner` are read afresh after each.
 */
export class ConversationObject extends DurableObject<Env> {
  #opened: TurnRunner | undefined;
  /** Admitting a turn takes a while, and the next message must find it begun or refused. */
  readonly #starts = new Queue();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    const state = openState(ConversationState, ctx.storage, env);
    if (state) this.#open(state);
  }

  create(owner: Principal, summary: ConversationSummary, model: PinnedModel): void {
    const about = { ...summary, owner, model };
    this.#open(createState(ConversationState, this.ctx.storage, this.env, about));
  }

  async read(viewer: Viewer): Promise<Conversation> {
    await this.#state.refreshPolicy();
    return this.#state.snapshot(viewer, this.#runner.live?.turn);
  }

  async rename(title: string): Promise<ConversationSummary> {
    const state = this.#state;
    state.update({ title });
    await state.tellOwner();
    return state.summary;
  }

  export(): ReadableStream<Uint8Array> {
    return exportConversation(this.#state);
  }

  excerpt(request: ExcerptRequest): Promise<Excerpt> {
    return excerptOf(this.#state, request);
  }

  async destroy(): Promise<void> {
    const runner = this.#opened;
    this.#opened = undefined;
    runner?.state.markDeleted();
    await runner?.stop();
    // The rows go last: until then, a second attempt can still find the blobs.
    const state = runner?.state ?? openState(ConversationState, this.ctx.storage, this.env);
    await state?.release();
    await this.ctx.storage.deleteAll();
  }

  startTurn(request: TurnRequest, viewer: Viewer, key?: string): Promise<ReadableStream> {
    return this.#starts.run(() => startTurn(this.#runner, request, viewer, key));
  }

  async follow(lastEventId: string | undefined, viewer: Viewer): Promise<ReadableStream> {
    await this.#state.refreshPolicy();
    return streamAfter(sourceFor(this.#runner, viewer), lastEventId);
  }

  stop(): Promise<void> {
    return this.#runner.stop();
  }

  report(report: RenderReport): void {
    this.#runner.live?.receiveReport(report);
  }

  answer(id: number): TitledAnswer {
    return titledAnswerOf(this.#runner, id);
  }

  outcome(key: string, viewer: Viewer): Promise<TurnAnswer> {
    return outcomeOf(this.#runner, key, viewer);
  }

  widget(id: string, version: number | undefined, viewer: Viewer): Promise<WidgetVersion> {
    return versionOf(this.#state, id, version, viewer);
  }

  restore(id: string, version: number, viewer: Viewer): Promise<WidgetVersion> {
    this.#runner.refuseDuringTurn("Restore the version");
    this.#state.widgets.restore(id, version);
    return this.widget(id, version, viewer);
  }

  callStorage(widget: string, call: StorageCall): Promise<StorageResult> {
    return callStorage(this.#state, widget, call);
  }

  runQuery(widget: string, version: number | undefined, call: QueryCall): Promise<QueryResult> {
    return runDeclaredQuery(this.#state, widget, version, call);
  }

  /** Opens a new conversation with a copy of a shared widget. */
  async remix(title: string, code: string, viewer: Viewer): Promise<ConversationSummary> {
    const state = this.#state;
    const copy = { type: "remix" as const, title, code, listedAs: title };
    await this.#starts.run(() => addGivenVersion(state, copy, viewer));
    return state.summary;
  }

  /** The widget that another assistant keeps here, through MCP. */
  guestWidget(): WidgetSummary {
    return guestWidgetOf(this.#state);
  }

  changeAsGuest(change: GuestChange, viewer: Viewer): Promise<WidgetVersion> {
    return this.#starts.run(() => changeAsGuest(this.#runner, change, viewer));
  }

  files(): Promise<Attachment[]> {
    return this.#state.files.all();
  }

  /** An upload goes straight to the Dataset, between this call and `measureFiles`. */
  async expectFile(): Promise<void> {
    await this.#state.footprint.ensureRoom();
    const { files, model } = this.#state;
    await files.open(model);
  }

  async measureFiles(): Promise<void> {
    await this.#state.files.measure();
    await this.#state.footprint.report();
    await this.#requeryBlocks();
  }

  async removeFile(id: string): Promise<void> {
    // A turn that is beginning may be about to send it.
    await this.#starts.run(() => this.#state.files.remove(id));
    await this.measureFiles();
  }

  /** After a restart, the alarm's work is done by the constructor that it caused to run. */
  override async alarm(): Promise<void> {
    await this.#opened?.keepAlive();
  }

  get #runner(): TurnRunner {
    if (!this.#opened) throw notFound("conversation");
    return this.#opened;
  }

  get #state(): ConversationState {
    return this.#runner.state;
  }

  #open(state: ConversationState): void {
    this.#opened = new TurnRunner(state);
    this.#opened.recover();
  }

  /** A running turn may hold or replace blocks, so they are filled again once it has ended. */
  #requeryBlocks(): Promise<void> {
    return this.#starts.run(async () => {
      const { state, ended } = this.#runner;
      if (!ended) return requeryBlocks(state);
      ended.then(() => this.#requeryBlocks()).catch(console.error);
    });
  }
}
