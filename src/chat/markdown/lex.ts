import { Lexer, type MarkedToken, type Token } from "marked";
import { LIMITS } from "../../protocol/limits.ts";
import { markRun, ProseTokenizer } from "./tokenizer.ts";

const EXTENSIONS = { inline: [markRun], renderers: {}, childTokens: {} };

/** Each level of nesting reads its text again, so only a bounded depth keeps the work linear. */
class ProseLexer extends Lexer {
  declare tokenizer: ProseTokenizer;
  #depth = 0;

  override blockTokens<T extends Token[]>(source: string, tokens?: T, clipped?: boolean): T {
    return this.#deeper(() => super.blockTokens(source, tokens, clipped) as T);
  }

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    if (this.#depth === 0) this.tokenizer.unpairedMarks = 0;
    return this.#deeper(() => super.inlineTokens(source, tokens));
  }

  #deeper<T>(read: () => T): T {
    if (this.#depth++ > LIMITS.proseDepth) throw new RangeError();
    const tokens = read();
    this.#depth--;
    return tokens;
  }
}

export function lex(source: string): MarkedToken[] {
  try {
    const lexer = new ProseLexer({
      gfm: true,
      breaks: true,
      tokenizer: new ProseTokenizer(),
      extensions: EXTENSIONS,
    });
    return lexer.lex(source) as MarkedToken[];
  } catch {
    // What is nested too deeply is still worth reading as plain text.
    return [{ type: "code", raw: source, text: source }];
  }
}

/** The open tail is lexed again once it has grown by this share, which keeps the total linear. */
const GROWTH = 1 / 128;

/** Lexes a text that grows at its end. Blocks that can no longer change are lexed no more. */
export class GrowingText {
  #settled: MarkedToken[] = [];
  #settledChars = 0;
  #open: MarkedToken[] = [];
  #lexedChars = 0;

  /** The blocks of `text`, which must begin with the text last given. */
  blocks(text: string): MarkedToken[] {
    const openChars = this.#lexedChars - this.#settledChars;
    if (text.length - this.#lexedChars > openChars * GROWTH) this.#lexTail(text);
    return [...this.#settled, ...this.#open];
  }

  #lexTail(text: string): void {
    const tail = text.slice(this.#settledChars);
    this.#lexedChars = text.length;
    this.#open = lex(tail);

    // A line that is still arriving can yet join the block before it: "2" becomes "2. item".
    const lastBreak = tail.lastIndexOf("\n");
    let settledBlocks = 0;
    let settledChars = 0;
    let offset = 0;
    for (const [index, block] of this.#open.entries()) {
      if (offset > lastBreak || !tail.startsWith(block.raw, offset)) break;
      if (block.type !== "space" && this.#open[index - 1]?.type === "space") {
        [settledBlocks, settledChars] = [index, offset];
      }
      offset += block.raw.length;
    }
    this.#settled.push(...this.#open.splice(0, settledBlocks));
    this.#settledChars += settledChars;
  }
}
