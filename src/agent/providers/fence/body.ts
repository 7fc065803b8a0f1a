import { JsonExtent } from "../../streaming/json-extent.ts";

const TICKS = /`{1,16}/y;

/** How an object ends, at the end of a line. Inside a string, it shows that a quote was not escaped. */
const END_OF_OBJECT = /(?<!\\)"\s*\}\s*\n\s*$/;
const TAIL_CHARS = 24;

/** The inside of one fence. It follows the JSON, so backticks in a string do not close it. */
export class FenceBody {
  /** All of the fence so far, from its opening backticks. */
  written: string;
  readonly #ticks: number;
  readonly #extent = new JsonExtent();
  #tail = "";
  /** The space after the object, which goes to the prose if no closing backticks come. */
  #gap = "";
  #isGarbled = false;

  constructor(opening: string, ticks: number) {
    this.written = opening;
    this.#ticks = ticks;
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
      TICKS.lastIndex = at;
      const ticks = TICKS.exec(text)?.[0] ?? "";
      if (ticks && (!this.#extent.inString || END_OF_OBJECT.test(this.#tail))) {
        if (at + ticks.length === text.length && ticks.length < this.#ticks) break;
        if (ticks.length >= 3) {
          const closing = ticks.slice(0, this.#ticks);
          this.written += this.#gap + closing;
          at += closing.length;
          return stop(true);
        }
      }
      if (this.isWhole && !this.#isGarbled) {
        const char = text.charAt(at);
        if (!char.trim()) {
          this.#gap += text.charAt(at++);
          continue;
        }
        const proseFollows = this.#gap.includes("\n") && !'{}",'.includes(char);
        if (proseFollows) return { json, rest: this.#gap + text.slice(at), isClosed: true };
        // The object only seemed to end. The rest of it must not show, and the decoder refuses it.
        this.#isGarbled = true;
        this.written += this.#gap;
        this.#gap = "";
      }
      const backtick = text.indexOf("`", at);
      const piece = this.#take(ticks || text.slice(at, backtick < 0 ? undefined : backtick));
      json += piece;
      at += piece.length;
    }
    return stop(false);
  }

  #take(text: string): string {
    const piece = this.#isGarbled ? text : text.slice(0, this.#extent.take(text));
    this.written += piece;
    this.#tail = (this.#tail + piece.slice(-TAIL_CHARS)).slice(-TAIL_CHARS);
    return piece;
  }
}
