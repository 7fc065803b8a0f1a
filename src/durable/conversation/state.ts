import type { Model } from "../../agent/models/model.ts";
import { promptFor } from "../../agent/prompt.ts";
import type { Prompt } from "../../agent/provider.ts";
import type { Mode } from "../../protocol/blocks.ts";
import type { Conversation, ConversationSummary, Turn } from "../../protocol/conversation.ts";
import { notFound } from "../../protocol/errors.ts";
import type { StorageCall, StorageResult } from "../../protocol/storage.ts";
import { type Principal, tenantOf, userOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import { type PinnedModel, pinnedModelOf } from "../models.ts";
import { modeOf, refuseWithoutWidgets } from "../modes.ts";
import { ObjectState } from "../object-state.ts";
import { ANSWERS_TABLE, Tallies } from "../tallies.ts";
import { policyOf } from "../tenant/policy.ts";
import { STORAGE_TABLE, WidgetStorage } from "../widget-storage.ts";
import { Attachments } from "./attachments.ts";
import { Broadcast } from "./events/broadcast.ts";
import { Footprint } from "./footprint.ts";
import { Tab } from "./turn/tab.ts";
import { TRANSCRIPT_TABLE } from "./turn/transcript.ts";
import { TURN_TABLES, Turns } from "./turn/turns.ts";
import type { Viewer } from "./viewer.ts";
import { Documents } from "./widgets/documents.ts";
import { VersionQueries } from "./widgets/version-queries.ts";
import { WIDGETS_TABLE, Widgets } from "./widgets/widgets.ts";

const MIGRATIONS = [TRANSCRIPT_TABLE + TURN_TABLES + WIDGETS_TABLE + STORAGE_TABLE + ANSWERS_TABLE];

export interface About extends ConversationSummary {
  owner: Principal;
  model: PinnedModel;
}

export class ConversationState extends ObjectState<About> {
  readonly turns = new Turns(this.storage.sql);
  readonly widgets = new Widgets(this.storage.sql);
  readonly widgetStorage = new WidgetStorage(this.storage.sql);
  readonly #tallies = new Tallies(this.storage.sql);
  readonly documents = new Documents(this.env, this.about.id);
  readonly queries = new VersionQueries(this.storage.kv);
  readonly files = new Attachments(this.storage.kv, this.env, this.about);
  readonly broadcast = new Broadcast(this.turns.lastId);
  readonly tab = new Tab(this.storage.kv, this.about.id, () =>
    tenantOf(this.env, this.about.owner.tenant),
  );
  readonly footprint = new Footprint(
    this.env,
    this.about,
    () => this.storage.sql.databaseSize + this.widgets.bytes + this.files.bytes,
  );
  /** The strictest, until the tenant's policy is known. */
  #mode: Mode = "components";
  #instructions = "";
  #web = false;
  #isDeleted = false;

  constructor(storage: DurableObjectStorage, env: Env) {
    super(storage, env, MIGRATIONS);
  }

  get model(): Model {
    return pinnedModelOf(this.env, this.about.model);
  }

  get mode(): Mode {
    return this.#mode;
  }

  /** Through fences the API's own blocks would not go back as they came. */
  get web(): boolean {
    return this.#web && this.model.webTools && this.model.transport === "tool";
  }

  /** What a transcript that begins now would pin. */
  get prompt(): Prompt {
    return promptFor(this.#mode, this.#instructions, this.web);
  }

  async refreshPolicy(): Promise<void> {
    const policy = await policyOf(this.env, this.about.owner.tenant);
    const before = this.#mode;
    this.#mode = modeOf(this.env, policy);
    // Events that are held for replay may carry a widget's code.
    if (this.#mode === "components" && before !== "components") this.broadcast.beginRun();
    this.#instructions = policy.instructions;
    this.#web = policy.web;
  }

  async requireWidgets(): Promise<void> {
    await this.refreshPolicy();
    refuseWithoutWidgets(this.#mode);
  }

  callStorage(widget: string, call: StorageCall): StorageResult {
    const { id } = this.widgets.get(widget);
    if (call.scope === "tally") return this.#tallies.call(id, "owner", call);
    return this.widgetStorage.call(id, call);
  }

  get summary(): ConversationSummary {
    const { id, title, updatedAt } = this.about;
    return { id, title, updatedAt };
  }

  /** Brings the owner's list of conversations up to date. */
  tellOwner(): Promise<void> {
    return userOf(this.env, this.about.owner).updateConversation(this.summary);
  }

  get isDeleted(): boolean {
    return this.#isDeleted;
  }

  markDeleted(): void {
    this.#isDeleted = true;
  }

  /** For after an `await`, during which a deletion may have come. */
  ensureExists(): void {
    if (this.#isDeleted) throw notFound("conversation");
  }

  /** Lets go of all that is held outside this object's own storage. */
  async release(): Promise<void> {
    this.broadcast.closeAll();
    await this.documents.deleteAll();
    await this.files.release();
  }

  /** A turn with only what the policy allows now, and with URLs for this viewer. */
  asShown(turn: Turn, viewer: Viewer): Turn {
    const parts = turn.parts
      .filter(({ type }) => type !== "widget" || this.#mode !== "components")
      .map((part) => this.documents.withFreshUrl(part, viewer));
    return { ...turn, parts };
  }

  /** The whole conversation. A running turn is ahead of its rows, so it is given. */
  snapshot(viewer: Viewer, running: Turn | undefined): Conversation {
    const stored = this.turns.all();
    const turns = (running ? stored.with(-1, running) : stored).map((turn) =>
      this.asShown(turn, viewer),
    );
    return {
      ...this.summary,
      model: this.about.model.id,
      turns,
      widgets: this.widgets.all(),
      eventId: this.broadcast.position,
    };
  }
}
