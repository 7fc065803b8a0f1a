import type { PropChange } from "../../protocol/blocks.ts";
import { BURST_MS } from "../streaming/coalescer.ts";
import type { Path } from "../streaming/input-decoder.ts";
import { type Shape, shapeAt } from "./shape.ts";

/**
 * Turns props into changes as they arrive, each sent once. It falls silent at the first value that
 * is of the wrong type or past a bound, so a view is never handed what its schema rules out.
 */
export class PropStream {
  readonly #root: Shape;
  readonly #send: (changes: PropChange[]) => void;
  readonly #pending: PropChange[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Of the latest value. There is none once the stream is silent. */
  #shape: Shape | undefined;
  #text = "";

  constructor(shape: Shape, send: (changes: PropChange[]) => void) {
    this.#root = this.#shape = shape;
    this.#send = send;
  }

  begin(path: Path, value: unknown): void {
    this.#shape &&= shapeAt(this.#root, path, value);
    this.#text = "";
    // The decoder goes on to fill the list or object that it gave.
    if (this.#shape && !this.#shape.enum)
      this.#add({ path: [...path], value: structuredClone(value) });
  }

  append(path: Path, text: string): void {
    this.#text += text;
    if (this.#text.length > (this.#shape?.maxLength ?? Infinity)) this.#shape = undefined;
    if (!this.#shape) return;

    // What is pending last can only be about this same string.
    const last = this.#pending.at(-1);
    if (this.#shape.enum) {
      if (this.#shape.enum.includes(this.#text)) this.#add({ path: [...path], value: this.#text });
    } else if (!last) this.#add({ path: [...path], append: text });
    else if ("append" in last) last.append += text;
    else last.value = this.#text;
  }

  /** Drops what is pending, since the block's last event has it all. */
  close(): void {
    clearTimeout(this.#timer);
    this.#shape = undefined;
  }

  #add(change: PropChange): void {
    if (this.#pending.push(change) > 1) return;
    this.#timer = setTimeout(() => this.#send(this.#pending.splice(0)), BURST_MS);
  }
}
