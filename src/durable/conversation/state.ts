import type { Model } from "../../agent/models/model.ts";
import { promptFor } from "../../agent/prompt.ts";
import type { Prompt } from "../../agent/provider.ts";
import type { Mode } from "../../protocol/blocks.ts";
import type { Conversation, ConversationSummary, Turn } from "../../protocol/conversation.ts";
import { notFound, VitrineError } from "../../protocol/errors.ts";
import type { StorageCall, StorageResult } from "../../protocol/storage.ts";
import { type Principal, tenantOf, userOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import { migrate } from "../migrations.ts";
import { type PinnedModel, pinnedModelOf } from "../models.ts";
import { settingsOf } from "../settings.ts";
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

/** The parts of a conversation that exists. */
export class ConversationState {
  readonly env: Env;
  readonly storage: DurableObjectStorage;
  readonly turns: Turns;
  readonly widgets: Widgets;
  readonly widgetStorage: WidgetStorage;
  readonly #tallies: Tallies;
  readonly documents: Documents;
  readonly queries: VersionQueries;
  readonly files: Attachments;
  readonly broadcast: Broadcast;
  readonly tab: Tab;
  readonly footprint: Footprint;
  #about: About;
  /** The strictest, until the tenant's policy is known. */
  #mode: Mode = "components";
  #instructions = "";
  #web = false;
  #isDeleted = false;

  static open(storage: DurableObjectStorage, env: Env): ConversationState | undefined {
    const about = storage.kv.get<About>("about");
    return about && new ConversationState(storage, env, about);
  }

  static create(storage: DurableObjectStorage, env: Env, about: About): ConversationState {
    storage.kv.put("about", about);
    return new ConversationState(storage, env, about);
  }

  private constructor(storage: DurableObjectStorage, env: Env, about: About) {
    migrate(storage, MIGRATIONS);
    this.env = env;
    this.storage = storage;
    this.#about = about;
    this.turns = new Turns(storage.sql);
    this.widgets = new Widgets(storage.sql);
    this.widgetStorage = new WidgetStorage(storage.sql);
    this.#tallies = new Tallies(storage.sql);
    this.documents = new Documents(env, about.id);
    this.queries = new VersionQueries(storage.kv);
    this.files = new Attachments(storage.kv, env, about);
    this.tab = new Tab(storage.kv, about.id, () => tenantOf(env, about.owner.tenant));
    this.footprint = new Footprint(
      env,
      about,
      () => storage.sql.databaseSize + this.widgets.bytes + this.files.bytes,
    );
    this.broadcast = new Broadcast(this.turns.last()?.turn.id ?? 0);
  }

  get about(): About {
    return this.#about;
  }

  get model(): Model {
    return pinnedModelOf(this.env, this.#about.model);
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

  async refreshMode(): Promise<void> {
    const { mode, instructions, web } = await policyOf(this.env, this.#about.owner.tenant);
    const before = this.#mode;
    this.#mode = mode ?? settingsOf(this.env).MODE;
    // Events that are held for replay may carry a widget's code.
    if (this.#mode === "components" && before !== "components") this.broadcast.beginRun();
    this.#instructions = instructions;
    this.#web = web;
  }

  async requireWidgets(): Promise<void> {
    await this.refreshMode();
    if (this.#mode === "components")
      throw new VitrineError("forbidden", "Widgets are turned off here.");
  }

  callStorage(widget: string, call: StorageCall): StorageResult {
    const { id } = this.widgets.get(widget);
    if (call.scope === "tally") return this.#tallies.call(id, "owner", call);
    return this.widgetStorage.call(id, call);
  }

  get summary(): ConversationSummary {
    const { id, title, updatedAt } = this.#about;
    return { id, title, updatedAt };
  }

  update(change: Partial<About>): void {
    this.#about = { ...this.#about, ...change };
    this.storage.kv.put("about", this.#about);
  }

  /** Brings the owner's list of conversations up to date. */
  tellOwner(): Promise<void> {
    return userOf(this.env, this.#about.owner).updateConversation(this.summary);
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

  /** The whole conversation. A running turn is ahead of its rows, so it is given. */
  snapshot(viewer: Viewer, running: Turn | undefined): Conversation {
    const stored = this.turns.all();
    const turns = (running ? stored.with(-1, running) : stored).map((turn) => ({
      ...turn,
      parts: turn.parts
        .filter(({ type }) => type !== "widget" || this.#mode !== "components")
        .map((part) => this.documents.withFreshUrl(part, viewer)),
    }));
    return {
      ...this.summary,
      model: this.#about.model.id,
      turns,
      widgets: this.widgets.all(),
      eventId: this.broadcast.position,
    };
  }
}
