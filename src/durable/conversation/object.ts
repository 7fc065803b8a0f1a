import { DurableObject } from "cloudflare:workers";
import type {
  Conversation,
  ConversationSummary,
  Part,
  TurnAnswer,
  WidgetSummary,
  WidgetVersion,
} from "../../protocol/conversation.ts";
import type { QueryCall } from "../../protocol/declared-queries.ts";
import { notFound, VitrineError } from "../../protocol/errors.ts";
import type { Attachment } from "../../protocol/files.ts";
import type { QueryResult } from "../../protocol/query.ts";
import { queryNamed } from "../../protocol/query-calls.ts";
import type { RenderReport, TurnRequest } from "../../protocol/requests.ts";
import type { StorageCall, StorageResult } from "../../protocol/storage.ts";
import { type Principal, userOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import type { PinnedModel } from "../models.ts";
import { Queue } from "../queue.ts";
import { confirmAccess } from "../tenant/policy.ts";
import { type Excerpt, type ExcerptRequest, excerptOf } from "./excerpt.ts";
import { exportConversation } from "./export.ts";
import { addGivenVersion } from "./given-version.ts";
import { changeAsGuest, type GuestChange, guestWidgetOf } from "./guest.ts";
import { messageOf, titleFrom } from "./message.ts";
import { requeryBlocks } from "./requery.ts";
import { ConversationState } from "./state.ts";
import { type StreamSource, streamAfter, streamOfTurn } from "./streams.ts";
import { TurnRunner } from "./turn-runner.ts";
import type { Viewer } from "./viewer.ts";

/** One for each conversation: its turns, its transcript, its widgets and their storage. */
export class ConversationObject extends DurableObject<Env> {
  #opened: { state: ConversationState; runner: TurnRunner } | undefined;
  /** Admitting a turn takes a while, and the next message must find it begun or refused. */
  readonly #starts = new Queue();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    const state = ConversationState.open(ctx.storage, env);
    if (state) this.#open(state);
  }

  create(owner: Principal, summary: ConversationSummary, model: PinnedModel): void {
    const about = { ...summary, owner, model };
    this.#open(ConversationState.create(this.ctx.storage, this.env, about));
  }

  async read(viewer: Viewer): Promise<Conversation> {
    await this.#existing.state.refreshMode();
    const { state, runner } = this.#existing;
    return state.snapshot(viewer, runner.live?.turn);
  }

  export(): ReadableStream<Uint8Array> {
    return exportConversation(this.#existing.state);
  }

  /** One finished answer, with the conversation's title. */
  answer(id: number): { title: string; parts: Part[] } {
    const { turns, about } = this.#existing.state;
    const { status, parts } = turns.get(id).turn;
    if (status === "running") this.#refuseDuringTurn("Ask again");
    return { title: about.title, parts };
  }

  excerpt(request: ExcerptRequest): Promise<Excerpt> {
    return excerptOf(this.#existing.state, request);
  }

  /** Opens a new conversation with a copy of a shared widget. */
  async remix(title: string, code: string): Promise<ConversationSummary> {
    const { state } = this.#existing;
    await this.#starts.run(() => addGivenVersion(state, "remix", title, code));
    await this.#tellOwner(state);
    return state.summary;
  }

  /** The widget that another assistant keeps here, through MCP. */
  guestWidget(): WidgetSummary {
    return guestWidgetOf(this.#existing.state);
  }

  changeAsGuest(change: GuestChange, viewer: Viewer): Promise<WidgetVersion> {
    return this.#starts.run(async () => {
      this.#refuseDuringTurn("Change the widget");
      const { state } = this.#existing;
      const id = await changeAsGuest(state, change).finally(
        // A deletion that came meanwhile may have missed the new version's source.
        () => this.#opened ?? state.documents.deleteAll(),
      );
      const [widget] = await Promise.all([
        this.widget(id, undefined, viewer),
        this.#tellOwner(state),
      ]);
      return widget;
    });
  }

  async rename(title: string): Promise<ConversationSummary> {
    const { state } = this.#existing;
    state.update({ title });
    await this.#tellOwner(state);
    return state.summary;
  }

  async destroy(): Promise<void> {
    const opened = this.#opened;
    this.#opened = undefined;
    await opened?.runner.stop();
    // The rows go last: until then, a second attempt can still find the blobs.
    const state = opened?.state ?? ConversationState.open(this.ctx.storage, this.env);
    state?.broadcast.closeAll();
    await state?.documents.deleteAll();
    await state?.files.release();
    await this.ctx.storage.deleteAll();
  }

  startTurn(request: TurnRequest, viewer: Viewer, key?: string): Promise<ReadableStream> {
    return this.#starts.run(() => this.#startTurn(request, viewer, key));
  }

  async #startTurn(request: TurnRequest, viewer: Viewer, key?: string): Promise<ReadableStream> {
    await this.#existing.state.refreshMode();
    const { state, runner } = this.#existing;
    const message = messageOf(request, state);
    const repeated = key === undefined ? undefined : state.turns.begunWith(key);
    if (repeated) {
      if (JSON.stringify(repeated.turn.message) !== JSON.stringify(message)) {
        throw new VitrineError("conflict", "This Idempotency-Key was used for another message.");
      }
      return streamOfTurn(this.#sourceFor(viewer), repeated);
    }

    this.#refuseDuringTurn("Your message was not taken: send it again");
    if (message.type === "retry" && (state.turns.last()?.turn.status ?? "done") === "done") {
      throw new VitrineError("conflict", "Only a turn that failed or was stopped can be retried.");
    }
    const admitted = await runner.admit(message);
    const before = state.broadcast.position;
    state.update({ title: state.about.title || titleFrom(message), updatedAt: Date.now() });
    runner.begin(admitted, message, viewer, key);
    const stream = streamAfter(this.#sourceFor(viewer), before);
    // The turn has begun whatever happens to the list, and the next one mends that.
    await this.#tellOwner(state).catch(console.error);
    return stream;
  }

  /** How the turn that began with this key has ended. */
  async outcome(key: string, viewer: Viewer): Promise<TurnAnswer> {
    const source = this.#sourceFor(viewer);
    await source.confirmAccess();
    const record = this.#existing.state.turns.begunWith(key);
    const turn = source.snapshot().turns.find(({ id }) => id === record?.turn.id);
    if (!record || !turn) throw notFound("turn");
    if (turn.status === "running") this.#refuseDuringTurn("Ask again");
    const prose = turn.parts.flatMap((part) => (part.type === "text" ? [part.text] : []));
    return { ...turn, text: prose.join("\n\n"), usage: record.usage };
  }

  async follow(lastEventId: string | undefined, viewer: Viewer): Promise<ReadableStream> {
    await this.#existing.state.refreshMode();
    return streamAfter(this.#sourceFor(viewer), lastEventId);
  }

  stop(): Promise<void> {
    return this.#existing.runner.stop();
  }

  report(report: RenderReport): void {
    this.#existing.runner.live?.receiveReport(report);
  }

  async widget(id: string, version: number | undefined, viewer: Viewer): Promise<WidgetVersion> {
    await this.#existing.state.requireWidgets();
    const { widgets, documents } = this.#existing.state;
    const widget = widgets.get(id, version);
    const ref = { widget: id, version: widget.version };
    return {
      ...widget,
      code: await documents.read(ref),
      url: documents.url(ref, viewer),
    };
  }

  restore(id: string, version: number, viewer: Viewer): Promise<WidgetVersion> {
    this.#refuseDuringTurn("Restore the version");
    this.#existing.state.widgets.restore(id, version);
    return this.widget(id, version, viewer);
  }

  async callStorage(widget: string, call: StorageCall): Promise<StorageResult> {
    if (call.op === "set") await this.#existing.state.footprint.ensureRoom();
    const { state } = this.#existing;
    const result = state.callStorage(widget, call);
    if (call.op === "set" || call.op === "delete") {
      await state.footprint.update().catch(console.error);
    }
    return result;
  }

  async runQuery(
    widget: string,
    version: number | undefined,
    call: QueryCall,
  ): Promise<QueryResult> {
    const { widgets, queries, files } = this.#existing.state;
    const declared = queries.of({ widget, version: widgets.get(widget, version).version });
    return files.query(queryNamed(declared, call.name), { params: call.params });
  }

  files(): Promise<Attachment[]> {
    return this.#existing.state.files.all();
  }

  /** An upload goes straight to the Dataset, between this call and `measureFiles`. */
  async expectFile(): Promise<void> {
    await this.#existing.state.footprint.ensureRoom();
    const { files, model } = this.#existing.state;
    await files.open(model);
  }

  async measureFiles(): Promise<void> {
    await this.#existing.state.files.measure();
    await this.#existing.state.footprint.report();
    await this.#requeryBlocks();
  }

  async removeFile(id: string): Promise<void> {
    // A turn that is beginning may be about to send it.
    await this.#starts.run(() => this.#existing.state.files.remove(id));
    await this.measureFiles();
  }

  /** After a restart, the alarm's work is done by the constructor that it caused to run. */
  override async alarm(): Promise<void> {
    await this.#opened?.runner.keepAlive();
  }

  get #existing(): { state: ConversationState; runner: TurnRunner } {
    if (!this.#opened) throw notFound("conversation");
    return this.#opened;
  }

  #open(state: ConversationState): void {
    this.#opened = { state, runner: new TurnRunner(state) };
    this.#opened.runner.recover();
  }

  /** A running turn may hold or replace blocks, so they are filled again once it has ended. */
  #requeryBlocks(): Promise<void> {
    return this.#starts.run(async () => {
      const { state, runner } = this.#existing;
      if (!runner.ended) return requeryBlocks(state);
      runner.ended.then(() => this.#requeryBlocks()).catch(console.error);
    });
  }

  #sourceFor(viewer: Viewer): StreamSource {
    const { state, runner } = this.#existing;
    return {
      broadcast: state.broadcast,
      snapshot: () => state.snapshot(viewer, runner.live?.turn),
      running: runner.live?.turn.id,
      reports: viewer.reports ?? false,
      confirmAccess: () => confirmAccess(this.env, state.about.owner.tenant, viewer.grounds),
    };
  }

  #refuseDuringTurn(advice: string): void {
    if (!this.#existing.runner.live) return;
    const message = `An answer is still being written. ${advice} when it ends, or stop it first.`;
    throw new VitrineError("turn_in_progress", message);
  }

  #tellOwner({ about, summary }: ConversationState): Promise<void> {
    return userOf(this.env, about.owner).updateConversation(summary);
  }
}
