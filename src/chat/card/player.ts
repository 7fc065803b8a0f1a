import type { LiveConversation } from "../../client/live-conversation.ts";
import type { ReceivedEvent } from "../../client/read-events.ts";
import { mountWidget } from "../../client/widget/mount.ts";
import type {
  MountedWidget,
  RenderResult,
  WidgetHost,
  WidgetOptions,
} from "../../client/widget/types.ts";
import type { Conversation, WidgetPart } from "../../protocol/conversation.ts";
import type { QueryCall } from "../../protocol/declared-queries.ts";
import type { QueryResult } from "../../protocol/query.ts";
import type { StorageCall, StorageResult } from "../../protocol/storage.ts";
import { LinkVotes } from "./link-votes.ts";
import type { Subject } from "./subject.ts";

type Version = Extract<Subject, { type: "version" }>;

/** What the frame holds. */
type Held =
  | { type: "unfinished"; call: string; written: number; complete: boolean }
  | { type: "version"; widget: string; version: number; result?: RenderResult };

export interface PlayerOptions {
  live: LiveConversation;
  /** Asked for whenever a frame is mounted. */
  appearance(): Pick<WidgetOptions, "title" | "theme" | "height"> & { fill: boolean };
  host: Omit<WidgetHost, "storage" | "query" | "renewUrl">;
  /** A request failed, so the subject could not be shown. */
  onFailure(error: unknown): void;
}

/** Brings one card's frame to whatever subject it is given, and reports how new versions render. */
export class Player {
  frame: MountedWidget | undefined;
  readonly votes = new LinkVotes((tallies) => this.frame?.announce({ tallies }));
  readonly #container: HTMLElement;
  readonly #options: PlayerOptions;
  readonly #unsubscribe: () => void;
  #held: Held | undefined;
  /** The version that is running unseen, to take the held one's place. */
  #staged: Held | undefined;
  #usesData = false;
  #wanted: Subject | undefined;
  #work = Promise.resolve();

  constructor(container: HTMLElement, options: PlayerOptions) {
    this.#container = container;
    this.#options = options;
    // Deltas go straight to the frame. They do not wait for the view to render.
    this.#unsubscribe = options.live.subscribe((_, event) => event && this.#hear(event));
  }

  show(subject: Subject): void {
    this.#wanted = subject;
    this.#work = this.#work
      .then(() => {
        if (subject !== this.#wanted) return;
        return subject.type === "version" ? this.#run(subject) : this.#stream(subject.call);
      })
      .catch((error) => this.#wanted && this.#options.onFailure(error));
  }

  /** The files have changed. A fresh start redraws even what the widget's own script has drawn. */
  refreshData(): void {
    if (this.#usesData) this.frame?.restart();
  }

  destroy(): void {
    this.#wanted = undefined;
    this.#unsubscribe();
    this.votes.stop();
    this.frame?.destroy();
  }

  #hear({ type, data }: ReceivedEvent): void {
    const held = this.#held;
    if (held?.type !== "unfinished") return;
    if (type === "reset") this.#catchUp();
    if (type === "widget_delta" && data.id === held.call) {
      held.written += data.code.length;
      this.frame?.write(data.code);
    }
    if (type === "widget_end" && data.id === held.call) held.complete = data.status === "ready";
  }

  /** Writes what the conversation has of the held call, and the frame has not. */
  #catchUp(): void {
    const held = this.#held;
    if (held?.type !== "unfinished") return;
    const call = findCall(this.#options.live.state.conversation, held.call);
    if (!call || call.status === "ready" || call.code.length <= held.written) return;
    this.frame?.write(call.code.slice(held.written));
    held.written = call.code.length;
  }

  #stream({ id, url, status }: WidgetPart): void {
    if (this.#held?.type !== "unfinished" || this.#held.call !== id) {
      // If it has ended since the view rendered, its code is gone, and its version comes next.
      if (findCall(this.#options.live.state.conversation, id)?.status === "ready") return;
      this.#mount(url, { type: "unfinished", call: id, written: 0, complete: false });
      this.#catchUp();
    }
    if (status === "failed") this.frame?.abandon();
  }

  async #run(subject: Version): Promise<void> {
    const { widget, version, call, onTrial } = subject;
    const before = this.#held;
    // A reset can forget a report, and then it is made again without another run.
    const known = before?.type === "version" && before.version === version && before.result;
    const held: Held = { type: "version", widget, version };
    const result = known || (await this.#render(subject, held));
    if (!result || !this.#wanted) return;
    held.result = result;
    if (onTrial && call) this.#options.live.report({ call: call.id, ...result });
    if (result.errors.length > 0 && this.#held === held) {
      this.#options.host.onError?.(result.errors);
    }
  }

  async #render(subject: Version, held: Held): Promise<RenderResult | undefined> {
    const { call, onTrial } = subject;
    const { frame } = this;
    const before = this.#held;
    if (frame && before?.type === "unfinished" && before.call === call?.id && before.complete) {
      this.#held = held;
      return frame.finish();
    }
    if (frame && before?.type === "version") {
      const { code } = await this.#fetch(subject);
      if (!this.#wanted) return;
      const keepsGood = onTrial && before.result?.errors.length === 0;
      this.#staged = held;
      const result = await frame.replace(code, { force: !keepsGood });
      if (!keepsGood || result.errors.length === 0) this.#held = held;
      return result;
    }
    const { url } = call ?? (await this.#fetch(subject));
    return this.#wanted && this.#mount(url, held).rendered;
  }

  #mount(url: string, held: Held): MountedWidget {
    const { appearance, host } = this.#options;
    const { fill, ...look } = appearance();
    this.frame?.destroy();
    this.#held = held;
    this.frame = mountWidget(this.#container, {
      ...look,
      url,
      host: {
        ...host,
        renewUrl: () => this.#renewUrl(),
        query: (call, { staged }) => this.#query(staged ? this.#staged : this.#held, call),
        storage: (call) => this.#storage(call),
      },
    });
    if (fill) this.frame.setFill(true);
    return this.frame;
  }

  async #storage(call: StorageCall): Promise<StorageResult> {
    if (this.#held?.type !== "version") throw new Error("The widget is not finished.");
    const subject = { conversation: this.#conversationId, widget: this.#held.widget };
    return this.votes.storage(this.#options.live.api, subject, call);
  }

  async #query(asker: Held | undefined, call: QueryCall): Promise<QueryResult> {
    if (asker?.type !== "version") throw new Error("The widget is not finished.");
    this.#usesData = true;
    return this.#options.live.api.query(this.#conversationId, asker.widget, asker.version, call);
  }

  async #renewUrl(): Promise<string> {
    const held = this.#held;
    if (held?.type === "version") return (await this.#fetch(held)).url;
    const conversation = await this.#options.live.api.read(this.#conversationId);
    const call = findCall(conversation, held?.call);
    if (!call) throw new Error("The widget is no longer in the conversation.");
    return call.url;
  }

  #fetch({ widget, version }: { widget: string; version: number }) {
    return this.#options.live.api.widget(this.#conversationId, widget, version);
  }

  /** A conversation that has a widget has an id. */
  get #conversationId(): string {
    return this.#options.live.state.id ?? "";
  }
}

function findCall(conversation: Conversation | undefined, id: string | undefined) {
  return conversation?.turns
    .flatMap((turn) => turn.parts)
    .findLast((part): part is WidgetPart => part.type === "widget" && part.id === id);
}
