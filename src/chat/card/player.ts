import type { LiveConversation } from "../../client/live-conversation.ts";
import type { ReceivedEvent } from "../../client/read-events.ts";
import { mountWidget } from "../../client/widget/mount.ts";
import type { Conversation, WidgetPart } from "../../protocol/conversation.ts";
import type { Subject } from "./subject.ts";

type Frame = ReturnType<typeof mountWidget>;
type MountOptions = Parameters<typeof mountWidget>[1];
type Version = Extract<Subject, { type: "version" }>;
type Rendering = Awaited<Frame["rendered"]>;

/** What the frame holds. */
type Held =
  | { type: "unfinished"; call: string; written: number; complete: boolean }
  | { type: "version"; widget: string; version: number; good: boolean };

export interface PlayerOptions {
  live: LiveConversation;
  /** Asked for whenever a frame is mounted. */
  appearance(): Pick<MountOptions, "title" | "theme" | "height"> & { fill: boolean };
  host: Omit<MountOptions["host"], "storage" | "renewUrl">;
  /** A request failed, so the subject could not be shown. */
  onFailure(error: unknown): void;
}

/** Brings one card's frame to whatever subject it is given, and reports how new versions render. */
export class Player {
  frame: Frame | undefined;
  readonly #container: HTMLElement;
  readonly #options: PlayerOptions;
  readonly #unsubscribe: () => void;
  #held: Held | undefined;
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

  destroy(): void {
    this.#wanted = undefined;
    this.#unsubscribe();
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
    const before = this.#held;
    if (before?.type === "version" && before.version === subject.version) return;
    const { widget, version, call, onTrial } = subject;
    const held: Held = { type: "version", widget, version, good: false };

    let rendering: Rendering;
    if (this.frame && before?.type === "version") {
      const { code } = await this.#fetch(subject);
      if (!this.#wanted) return;
      rendering = await this.frame.replace(code, { force: !onTrial });
      if (!(onTrial && before.good && rendering.errors.length > 0)) this.#held = held;
    } else if (
      this.frame &&
      before?.type === "unfinished" &&
      before.call === call?.id &&
      before.complete
    ) {
      this.#held = held;
      rendering = await this.frame.finish();
    } else {
      const { url } = call ?? (await this.#fetch(subject));
      if (!this.#wanted) return;
      rendering = await this.#mount(url, held).rendered;
    }
    if (!this.#wanted) return;

    const { errors, height } = rendering;
    held.good = errors.length === 0;
    if (onTrial && call) this.#options.live.report({ call: call.id, errors, height });
    if (!held.good && this.#held === held) this.#options.host.onError(errors);
  }

  #mount(url: string, held: Held): Frame {
    const { live, appearance, host } = this.#options;
    const { fill, ...look } = appearance();
    this.frame?.destroy();
    this.#held = held;
    this.frame = mountWidget(this.#container, {
      ...look,
      url,
      host: {
        ...host,
        renewUrl: () => this.#renewUrl(),
        storage: async (call) => {
          if (this.#held?.type !== "version") throw new Error("The widget is not finished.");
          return live.api.storage(this.#conversationId, this.#held.widget, call);
        },
      },
    });
    if (fill) this.frame.setFill(true);
    return this.frame;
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
