import {
  type FrameMessage,
  type RuntimeMessage,
  replyTo,
  type ServedWidget,
  type View,
  type WrapperMessage,
} from "../../protocol/bridge.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { StorageResult } from "../../protocol/storage.ts";
import { spendGesture } from "./gesture.ts";
import { type InnerFrame, openInnerFrame } from "./inner-frame.ts";
import type { QueuedCall } from "./storage-queue.ts";
import { unwrapper } from "./unwrap.ts";

/** What the versions of one widget have in common. */
export interface Surroundings {
  served: ServedWidget;
  view: View;
  send(message: FrameMessage): void;
  storage(call: QueuedCall): Promise<StorageResult>;
  query(json: string, staged: boolean): Promise<unknown>;
  library(file: string): Promise<Blob | undefined>;
  /** Called once for each version. */
  onRan(version: Version, errors: string[]): void;
}

const LOCAL: QueuedCall = { type: "storage", op: "entries", scope: "local", key: "", json: "" };

/** One version of a widget in a frame of its own, and the rules for what it may ask. */
export class Version {
  readonly #around: Surroundings;
  #frame: InnerFrame;
  #code = "";
  #complete = false;
  readonly #unwrap = unwrapper();
  #state: "streaming" | "starting" | "live" = "streaming";
  #shown = false;
  #height = 0;
  #remounts = 0;
  #libraryFiles = 0;

  /** With `code` it is complete, and runs at once. Without, it is streamed. */
  constructor(around: Surroundings, code?: string) {
    this.#around = around;
    this.#frame = this.#open(code === undefined);
    if (code === undefined) return;
    this.write(code);
    this.finish();
  }

  write(chunk: string): void {
    const code = this.#unwrap(chunk);
    this.#code += code;
    this.#frame.send({ type: "write", code });
  }

  finish(): void {
    if (!this.#complete) this.#run();
    this.#complete = true;
  }

  async #run(): Promise<void> {
    const frame = this.#frame;
    // `localStorage` is synchronous, so its contents must be there before the first line runs.
    // Most widgets use neither it nor the kit's saved inputs, and need not wait.
    const local = this.#code.match(/localStorage|vitrine\.inputs|text\/queries/)
      ? await this.#around.storage(LOCAL).catch(() => undefined)
      : undefined;
    if (this.#state === "streaming") this.#state = "starting";
    frame.send({ type: "run", local: local?.entries });
  }

  show(): void {
    this.#shown = true;
    this.#reveal(this.#frame);
    if (this.#height) this.#around.send({ type: "height", height: this.#height });
  }

  updateView(): void {
    this.#frame.send({ type: "view", view: this.#around.view });
  }

  tell(message: WrapperMessage): void {
    this.#frame.send(message);
  }

  remove(): void {
    this.#frame.remove();
  }

  #open(streamed: boolean): InnerFrame {
    const { served, view } = this.#around;
    const frame = openInnerFrame({
      onMessage: (message) => this.#receive(message),
      onFlood: () => this.#stall("flood"),
    });
    this.#reveal(frame);
    frame.send({ type: "open", view, origin: served.origin, cdn: served.cdn, streamed });
    return frame;
  }

  /** A hidden frame would get no layout and no animation frames. A transparent one does. */
  #reveal({ element }: InnerFrame): void {
    element.style.opacity = this.#shown ? "" : "0";
    element.inert = !this.#shown;
  }

  async #receive(message: RuntimeMessage): Promise<void> {
    const { send, storage, query, library, onRan } = this.#around;
    const frame = this.#frame;
    switch (message.type) {
      case "leaving":
        return this.#remount();
      case "library":
        if (++this.#libraryFiles > LIMITS.libraryFilesPerWidget) return this.#stall("flood");
        return frame.send(await replyTo(message.id, () => library(message.file)));
      case "height":
        this.#height = message.height;
        return this.#forward(message);
      case "phase":
        return this.#forward(message);
    }
    // The rest is the bridge, which is shut until the code is complete.
    if (this.#state === "streaming") return;
    switch (message.type) {
      case "storage":
        return frame.send(await replyTo(message.id, () => storage(message)));
      case "query":
        return frame.send(await replyTo(message.id, () => query(message.json, !this.#shown)));
      case "watch":
        return send(message);
      case "ran":
        if (this.#state === "live") return;
        this.#state = "live";
        return onRan(this, message.errors);
      case "errors":
      case "pictures":
        return this.#forward(message);
      default:
        if (this.#shown && spendGesture()) send(message);
    }
  }

  #forward(message: FrameMessage): void {
    if (this.#shown) this.#around.send(message);
  }

  /** A reload, or a navigation that the CSP blocked, has left the frame blank. */
  #remount(): void {
    // A "Start over" button may reload as often as it is pressed.
    if (!spendGesture() && ++this.#remounts > LIMITS.frameRemounts) {
      this.#stall("navigation");
      return;
    }
    this.remove();
    this.#libraryFiles = 0;
    this.#frame = this.#open(!this.#complete);
    this.#frame.send({ type: "write", code: this.#code });
    if (this.#complete) this.#run();
  }

  #stall(reason: "navigation" | "flood"): void {
    this.remove();
    this.#around.send({ type: "stalled", reason });
  }
}
