import type { PropChange } from "../../protocol/blocks.ts";
import { withChange } from "../../protocol/reduce-block.ts";
import { BURST_MS, PATIENCE_MS } from "../streaming/coalescer.ts";
import type { Path } from "../streaming/input-decoder.ts";
import { type Shape, shapeAt } from "./shape.ts";

/**
 * Turns props into changes as they arrive, each sent once. It falls silent at the first value that
 * is of the wrong type or past a bound, so a view is never handed what its schema rules out.
 */
export class PropStream {
  readonly #root: Shape;
  readonly #send: (changes: PropChange[]) => void;
  /** Part of a list or an object, such as half a row, which waits for the rest. */
  readonly #held: PropChange[] = [];
  readonly #released: PropChange[] = [];
  #burstTimer: ReturnType<typeof setTimeout> | undefined;
  #patienceTimer: ReturnType<typeof setTimeout> | undefined;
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
      this.#hold({ path: [...path], value: structuredClone(value) });
  }

  append(path: Path, text: string): void {
    this.#text += text;
    if (this.#text.length > (this.#shape?.maxLength ?? Infinity)) this.#shape = undefined;
    if (!this.#shape) return;

    if (!this.#shape.enum) this.#hold({ path: [...path], append: text });
    else if (this.#shape.enum.includes(this.#text))
      this.#hold({ path: [...path], value: this.#text });
    // Text outside any list is read as it comes, like prose.
    if (path.length === 1) this.release();
  }

  /** What has come so far is worth drawing. */
  release(): void {
    clearTimeout(this.#patienceTimer);
    this.#patienceTimer = undefined;
    if (this.#held.length === 0) return;
    for (const change of this.#held.splice(0)) addTo(this.#released, change);
    this.#burstTimer ??= setTimeout(() => {
      this.#burstTimer = undefined;
      this.#send(this.#released.splice(0));
    }, BURST_MS);
  }

  /** Drops what is unsent, since the block's last event has it all. */
  close(): void {
    clearTimeout(this.#burstTimer);
    clearTimeout(this.#patienceTimer);
    this.#held.length = 0;
    this.#shape = undefined;
  }

  #hold(change: PropChange): void {
    addTo(this.#held, change);
    this.#patienceTimer ??= setTimeout(() => this.release(), PATIENCE_MS);
  }
}

/** A change within the one before it becomes part of that one, so a row is one change. */
function addTo(changes: PropChange[], change: PropChange): void {
  const last = changes.at(-1);
  if (!last?.path.every((key, depth) => key === change.path[depth])) {
    changes.push(change);
    return;
  }
  const within = { ...change, path: change.path.slice(last.path.length) };
  if ("append" in last) last.append = String(withChange(last.append, within));
  else last.value = withChange(last.value, within);
}
