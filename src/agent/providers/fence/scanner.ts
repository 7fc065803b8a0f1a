import type { ModelEvent } from "../../provider.ts";
import { FenceBody } from "./body.ts";
import { type Fenced, INLINE_TOOLS, toolNameOf } from "./names.ts";

/** Backticks or tildes, a name, space and the next character. Bounded, so little is held back. */
const MARKER = /(`{1,16}|~{1,16})([\w \t:-]{0,48})(\s{0,40})(.?)/sy;

/** Models sometimes name the language too, before or after the tool. */
const BESIDE_THE_NAME = /\bjson\b|[\s:]/gi;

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
  /** How many `>` this line began with. */
  #quoteDepth = 0;
  /** The backticks of the ordinary code block that the prose is in. */
  #codeTicks = "";
  /** A call stood amid prose in a fence, whose end would otherwise begin a code block. */
  #awaitsStrayTicks = false;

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
    const isStubOfFence = /^(```|~~~)\S*\s*$/.test(this.#unread) && !this.#codeTicks;
    if (!isStubOfFence) yield* this.#say(this.#unread.length);
  }

  *#readProse(): Generator<ModelEvent, boolean> {
    const mark = this.#unread.search(/[`~>]/);
    yield* this.#say(mark < 0 ? this.#unread.length : mark);
    if (this.#unread.startsWith(">")) {
      if (this.#atLineStart) this.#holdQuoteMark();
      else yield* this.#say(1);
      return true;
    }
    MARKER.lastIndex = 0;
    const [marker, ticks = "", info = "", space = "", next] = MARKER.exec(this.#unread) ?? [];
    if (marker === undefined || (!next && marker === ticks)) return false;

    // An example inside a longer fence, or one of the other kind, is only an example.
    if (ticks.length >= 3 && ticks.startsWith(this.#codeTicks)) {
      const name = toolNameOf(info.replace(BESIDE_THE_NAME, ""));
      const isTool = this.#tools.includes(name);
      if (!next && (!space || isTool || this.#awaitsStrayTicks)) return false;
      if (isTool && (next === "{" || (this.#atLineStart && space.includes("\n")))) {
        yield* this.#open(name, marker.slice(0, -(next ?? "").length), ticks);
        return true;
      }
      const isStray = this.#awaitsStrayTicks && !info.trim() && space.includes("\n");
      this.#awaitsStrayTicks = false;
      if (isStray) {
        this.#unread = this.#unread.slice(ticks.length);
        return true;
      }
      if (this.#atLineStart) this.#codeTicks = this.#codeTicks ? "" : ticks;
    }
    yield* this.#say(ticks.length);
    return true;
  }

  /** It waits like space, since a quote that holds only a call would show as an empty one. */
  #holdQuoteMark(): void {
    this.#unread = this.#unread.slice(1);
    this.#space = `${this.#space ?? ""}>`;
    this.#quoteDepth++;
  }

  *#say(length: number): Generator<ModelEvent> {
    const text = this.#unread.slice(0, length);
    this.#unread = this.#unread.slice(length);
    const lastLine = text.slice(text.lastIndexOf("\n") + 1);
    if (lastLine !== text) this.#quoteDepth = 0;
    this.#atLineStart = !lastLine.trim() && (this.#atLineStart || lastLine !== text);
    if (this.#space !== undefined && !text.trim()) this.#space += text;
    else if (text) {
      yield { type: "text_delta", text: (this.#space ?? "") + text };
      this.#space = undefined;
    }
  }

  *#open(name: string, opening: string, ticks: string): Generator<ModelEvent> {
    this.#body = new FenceBody((this.#space ?? "") + opening, ticks, this.#quoteDepth);
    this.#unread = this.#unread.slice(opening.length);
    this.#awaitsStrayTicks = this.#codeTicks !== "";
    this.#codeTicks = "";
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
    this.#awaitsStrayTicks ||= body.wasLeftOpen;
    this.#space = "";
    this.#atLineStart = true;
    const native: Fenced = { fence: (body.written + stub).toWellFormed() };
    yield { type: "native", native };
    yield { type: "call_end" };
  }
}
