import { JsonExtent } from "../../streaming/json-extent.ts";
import { JsonMender } from "../../streaming/json-mender.ts";

/** How an object ends, at the end of a line. Inside a string, it shows that a quote was not escaped. */
const END_OF_OBJECT = /(?<!\\)"\s*\}\s*\n\s*$/;
const TAIL_CHARS = 24;

/** The inside of one fence. It follows the JSON, so backticks in a string do not close it. */
export class FenceBody {
  /** All of the fence so far, from its opening backticks. */
  written: string;
  /** Prose took over from the object, so the closing backticks may be still to come. */
  wasLeftOpen = false;
  readonly #ticks: string;
  readonly #run: RegExp;
  /** The text up to the next backtick, or in a quote to the end of the line if that is sooner. */
  readonly #stretch: RegExp;
  #json = "";
  #parsed: unknown;
  readonly #extent = new JsonExtent();
  #tail = "";
  /** The space after the object, which goes to the prose if no closing backticks come. */
  #gap = "";
  #isGarbled = false;

  /** How many `>` begin each line, if the fence is in a block quote. */
  readonly #quoteDepth: number;
  /** Those that this line has yet to give. */
  #marksDue: number;

  constructor(opening: string, ticks: string, quoteDepth: number) {
    this.written = opening;
    this.#quoteDepth = quoteDepth;
    this.#marksDue = /\n *$/.test(opening) ? quoteDepth : 0;
    this.#ticks = ticks;
    const tick = ticks.charAt(0);
    this.#run = new RegExp(`${tick}{1,16}`, "y");
    this.#stretch = new RegExp(quoteDepth > 0 ? `[^${tick}\\n]*\\n?` : `[^${tick}]*`, "y");
  }

  get isWhole(): boolean {
    return this.#extent.isClosed;
  }

  /** Unless the fence `isClosed`, `rest` must be given again with what follows it. */
  read(text: string): { json: string; rest: string; isClosed: boolean } {
    let json = "";
    let at = 0;
    const stop = (isClosed: boolean) => ({ json, rest: text.slice(at), isClosed });

    while (at < text.length) {
      if (this.#marksDue > 0 && this.#skipQuoteMark(text.charAt(at))) {
        at++;
        continue;
      }
      this.#run.lastIndex = at;
      const ticks = this.#run.exec(text)?.[0] ?? "";
      if (ticks && (!this.#extent.inString || END_OF_OBJECT.test(this.#tail))) {
        if (at + ticks.length === text.length && ticks.length < this.#ticks.length) break;
        if (ticks.length >= 3) {
          const closing = ticks.slice(0, this.#ticks.length);
          this.written += this.#gap + closing;
          at += closing.length;
          return stop(true);
        }
      }
      if (this.isWhole && !this.#isGarbled) {
        const char = text.charAt(at);
        if (!char.trim()) {
          if (char === "\n") this.#marksDue = this.#quoteDepth;
          this.#gap += text.charAt(at++);
          continue;
        }
        if (!'{",'.includes(char) && this.#isJson()) {
          // One brace too many is a common slip, and harmless.
          if (char === "}") {
            this.written += this.#gap + text.charAt(at++);
            this.#gap = "";
            continue;
          }
          this.wasLeftOpen = true;
          return { json, rest: this.#gap + text.slice(at), isClosed: true };
        }
        // The object only seemed to end. The rest of it must not show, and the decoder refuses it.
        this.#isGarbled = true;
        this.written += this.#gap;
        this.#gap = "";
      }
      this.#stretch.lastIndex = at;
      const piece = this.#take(ticks || (this.#stretch.exec(text)?.[0] ?? ""));
      json += piece;
      at += piece.length;
    }
    return stop(false);
  }

  /** Returns whether the character belongs to the marks that begin a quoted line. */
  #skipQuoteMark(char: string): boolean {
    if (char !== ">" && char !== " ") {
      this.#marksDue = 0;
      return false;
    }
    if (char === ">") this.#marksDue--;
    if (this.isWhole && !this.#isGarbled) this.#gap += char;
    else this.written += char;
    return true;
  }

  /** A brace also closes in bare markup, or after a quote that was not escaped. */
  #isJson(): boolean {
    try {
      this.#parsed ??= JSON.parse(new JsonMender().mend(this.#json));
      return true;
    } catch {
      return false;
    }
  }

  #take(text: string): string {
    const piece = this.#isGarbled ? text : text.slice(0, this.#extent.take(text));
    this.written += piece;
    this.#json += piece;
    if (this.#quoteDepth > 0 && piece.endsWith("\n")) this.#marksDue = this.#quoteDepth;
    this.#tail = (this.#tail + piece.slice(-TAIL_CHARS)).slice(-TAIL_CHARS);
    return piece;
  }
}
