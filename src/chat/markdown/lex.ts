import { Lexer, type MarkedToken, Tokenizer, type Tokens } from "marked";

/** The stars in `2*3*4`, `w*h` and `2**10`, with the character before them. */
const ARITHMETIC = /^[\da-z)]\*([\da-z(]|\*\d)/i;
/** More stars than any emphasis needs. Trying each as an opening would take quadratic time. */
const STAR_RUN = /^\*{16,}/;
const BOLD = /^\*\*(?![\s*])([^*\n]{1,300})(?<!\s)\*\*(?=(.?))/u;
const CJK = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]/u;

/** Markup in prose is text. The one exception is `<br>`, a table cell's only way to break a line. */
class ProseTokenizer extends Tokenizer {
  override html(): undefined {}

  override tag(source: string): Tokens.Tag | undefined {
    return /^<br ?\/?>/i.test(source) ? super.tag(source) : undefined;
  }

  override emStrong(source: string, masked: string, before = "") {
    if (STAR_RUN.test(source) || ARITHMETIC.test(before + source.slice(0, 3))) return undefined;
    return super.emStrong(source, masked, before) ?? this.#unspacedBold(source, before);
  }

  /** Takes a power's two stars at once, or the second could open an emphasis. */
  override inlineText(source: string): Tokens.Text | undefined {
    const [stars] = STAR_RUN.exec(source) ?? /^\*\*(?=\d)/.exec(source) ?? [];
    return stars ? { type: "text", raw: stars, text: stars } : super.inlineText(source);
  }

  /** CommonMark wants a space between bold punctuation and a letter, and CJK text has none. */
  #unspacedBold(source: string, before: string): Tokens.Strong | undefined {
    const [raw, text = "", after] = BOLD.exec(source) ?? [];
    if (!raw || !CJK.test(before + after)) return undefined;
    return { type: "strong", raw, text, tokens: this.lexer.inlineTokens(text) };
  }
}

export function lex(source: string): MarkedToken[] {
  try {
    const lexer = new Lexer({ gfm: true, breaks: true, tokenizer: new ProseTokenizer() });
    return lexer.lex(source) as MarkedToken[];
  } catch {
    // Nesting deep enough to overflow the stack is still worth reading as plain text.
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
