import { Tokenizer, type Tokens } from "marked";
import { LIMITS } from "../../protocol/limits.ts";

/** The stars in `2*3*4`, `w*h` and `2**10`, with the character before them. */
const ARITHMETIC = /^[\da-z)]\*([\da-z(]|\*\d)|^\*\*\d/i;
/** More marks than any emphasis needs. Trying each as an opening would take quadratic time. */
const MARK_RUN = /^(?:\*{16,}|_{16,})/;
/** A mark that may open an emphasis, with the character before it. One in snake_case may not. */
const OPENS_EMPHASIS = /^(?:.\*|[^\p{L}\p{N}]_)\S/su;
const BOLD = /^\*\*(?![\s*])([^*\n]{1,300})(?<!\s)\*\*(?=(.?))/u;
const CJK = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]/u;

/**
 * An extension, because marked's search for email addresses turns quadratic once a tokenizer
 * overrides `inlineText`.
 */
export function markRun(source: string): Tokens.Text | undefined {
  const [raw] = MARK_RUN.exec(source) ?? [];
  return raw ? { type: "text", raw, text: raw } : undefined;
}

/** Markup in prose is text. The one exception is `<br>`, a table cell's only way to break a line. */
export class ProseTokenizer extends Tokenizer {
  /** In the paragraph at hand. */
  unpairedMarks = 0;

  override html(): undefined {}

  override tag(source: string): Tokens.Tag | undefined {
    return /^<br ?\/?>/i.test(source) ? super.tag(source) : undefined;
  }

  override emStrong(source: string, masked: string, before = "") {
    const start = (before || " ") + source.slice(0, 3);
    if (ARITHMETIC.test(start)) return undefined;
    const pair = () => super.emStrong(source, masked, before);
    return this.#paired(OPENS_EMPHASIS.test(start), pair) ?? this.#unspacedBold(source, before);
  }

  override del(source: string, masked: string, before = "") {
    const mayOpen = /^~\S/.test(source);
    return this.#paired(mayOpen, () => super.del(source, masked, before));
  }

  /** The search for a mark's partner runs to the paragraph's end, so only so many may fail. */
  #paired<T>(mayOpen: boolean, pair: () => T): T | undefined {
    if (this.unpairedMarks > LIMITS.unpairedMarksPerParagraph) return undefined;
    const span = pair();
    if (mayOpen && !span) this.unpairedMarks++;
    return span;
  }

  /** CommonMark wants a space between bold punctuation and a letter, and CJK text has none. */
  #unspacedBold(source: string, before: string): Tokens.Strong | undefined {
    const [raw, text = "", after] = BOLD.exec(source) ?? [];
    if (!raw || !CJK.test(before + after)) return undefined;
    return { type: "strong", raw, text, tokens: this.lexer.inlineTokens(text) };
  }
}
