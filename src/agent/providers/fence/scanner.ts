import type { ModelEvent } from "../../provider.ts";
import { FenceBody } from "./body.ts";
import { type Fenced, INLINE_TOOLS, toolNameOf } from "./names.ts";

/** Backticks, a name, space and the next character. All are bounded, so little is ever held back. */
const MARKER = /(`{1,16})[ \t]{0,4}([\w-]{0,40})(\s{0,40})(.?)/sy;

/** Splits streamed text into prose and calls, in linear time, wherever the chunks are cut. */
export class FenceScanner {
  readonly #tools: string[];
  readonly #newId: () => string;
  /** What cannot be told apart until more has come. */
  #unread = "";
  #body: FenceBody | undefined;
  /** Prose is not begun by space alone, which would be an empty paragraph between two widgets. */
  #space: string | undefined = "";
  #atLineStart = true;
  /** The backticks of the ordinary code block that the prose is in. */
  #codeTicks = 0;

  constructor(tools: string[], newId: () => string) {
    this.#tools = tools;
    this.#newId = newId;
  }

  get isInMidCall(): boolean {
    return this.#body?.isWhole === false;
  }

  *push(text: string): Generator<ModelEvent> {
    this.#unread += text;
    while (this.#unread) {
      const goesOn = this.#body ? yield* this.#readBody(this.#body) : yield* this.#readProse();
      if (!goesOn) return;
    }
  }

  *end(): Generator<ModelEvent> {
    if (this.#body) return yield* this.#close(this.#body, this.#unread);
    const isStubOfFence = this.#unread.startsWith("```") && this.#codeTicks === 0;
    if (!isStubOfFence) yield* this.#say(this.#unread.length);
  }

  *#readProse(): Generator<ModelEvent, boolean> {
    const backtick = this.#unread.indexOf("`");
    yield* this.#say(backtick < 0 ? this.#unread.length : backtick);
    MARKER.lastIndex = 0;
    const [marker, ticks = "", word = "", space = "", next] = MARKER.exec(this.#unread) ?? [];
    if (marker === undefined || (!next && marker === ticks)) return false;

    // An example inside a longer fence is only an example.
    if (ticks.length >= Math.max(3, this.#codeTicks)) {
      const name = toolNameOf(word);
      const isTool = this.#tools.includes(name);
      const mayBecomeTool = !space && this.#tools.some((tool) => tool.startsWith(name));
      if (!next && (isTool || mayBecomeTool)) return false;
      if (isTool && (next === "{" || (this.#atLineStart && space.includes("\n")))) {
        yield* this.#open(name, marker.slice(0, -(next ?? "").length), ticks.length);
        return true;
      }
      if (this.#atLineStart) this.#codeTicks = this.#codeTicks ? 0 : ticks.length;
    }
    yield* this.#say(ticks.length);
    return true;
  }

  *#say(length: number): Generator<ModelEvent> {
    const text = this.#unread.slice(0, length);
    this.#unread = this.#unread.slice(length);
    const lastLine = text.slice(text.lastIndexOf("\n") + 1);
    this.#atLineStart = !lastLine.trim() && (this.#atLineStart || lastLine !== text);
    if (this.#space !== undefined && !text.trim()) this.#space += text;
    else if (text) {
      yield { type: "text_delta", text: (this.#space ?? "") + text };
      this.#space = undefined;
    }
  }

  *#open(name: string, opening: string, ticks: number): Generator<ModelEvent> {
    this.#body = new FenceBody((this.#space ?? "") + opening, ticks);
    this.#unread = this.#unread.slice(opening.length);
    this.#codeTicks = 0;
    yield { type: "call_start", id: this.#newId(), name, inline: INLINE_TOOLS.includes(name) };
  }

  *#readBody(body: FenceBody): Generator<ModelEvent, boolean> {
    const { json, rest, isClosed } = body.read(this.#unread);
    this.#unread = rest;
    if (json) yield { type: "call_delta", json };
    if (isClosed) yield* this.#close(body);
    return isClosed;
  }

  *#close(body: FenceBody, stub = ""): Generator<ModelEvent> {
    this.#body = undefined;
    this.#space = "";
    this.#atLineStart = true;
    const native: Fenced = { fence: (body.written + stub).toWellFormed() };
    yield { type: "native", native };
    yield { type: "call_end" };
  }
}
