export interface Attribute {
  /** In lower case. */
  name: string;
  /** Without its quotes, and not decoded. */
  value: string;
  /** All of it, as written. */
  source: string;
}

export interface StartTag {
  type: "start";
  name: string;
  attributes: Attribute[];
  selfClosing: boolean;
  source: string;
  /** For an element that holds text alone, such as a script: all of that text. */
  content?: string;
}

/** `other` is text, a comment or a doctype. */
export type Token =
  StartTag | { type: "end"; name: string; source: string } | { type: "other"; source: string };

type Reading<Result> = Generator<void, Result, void>;

const TEXT_ONLY = /^(script|style|textarea|title|xmp|iframe|noembed|noframes|noscript)$/;
const FOREIGN = /^(svg|math)$/;

/**
 * Cuts HTML that arrives in pieces where the HTML standard's tokenizer would, and reads each
 * character once. It is written as generators, which simply pause where a chunk runs out.
 */
export class Tokenizer {
  readonly #emit: (token: Token) => void;
  readonly #reader = this.#document();
  #chunk = "";
  #at = 0;
  /** What has been read since the last token. */
  #source = "";
  #foreignDepth = 0;
  #unclosed: StartTag | undefined;

  constructor(emit: (token: Token) => void) {
    this.#emit = emit;
  }

  push(chunk: string): void {
    this.#chunk = chunk;
    this.#at = 0;
    this.#reader.next();
  }

  /** Closes a script or the like that was left open. Half a tag is dropped. */
  end(): void {
    if (this.#unclosed) this.#emit({ ...this.#unclosed, content: this.#take() });
  }

  *#document(): Reading<never> {
    for (;;) {
      if (this.#readNow(/[^<]*/y)) this.#emit({ type: "other", source: this.#take() });
      if (this.#at === this.#chunk.length) {
        yield;
        continue;
      }
      this.#step();
      const opener = yield* this.#accept("/!?");
      if (/^\/?[a-z]/i.test(opener + (yield* this.#peek()))) {
        yield* this.#tag(opener === "/");
        continue;
      }
      if (opener) yield* this.#comment(opener);
      this.#emit({ type: "other", source: this.#take() });
    }
  }

  *#tag(isEnd: boolean): Reading<void> {
    const name = (yield* this.#read(/[^\t\n\f\r />]*/y)).toLowerCase();
    const attributes: Attribute[] = [];
    let gap = yield* this.#read(/[\t\n\f\r /]*/y);
    while (this.#chunk[this.#at] !== ">") {
      attributes.push(yield* this.#attribute());
      gap = yield* this.#read(/[\t\n\f\r /]*/y);
    }
    this.#step();
    const source = this.#take();
    if (isEnd) {
      if (FOREIGN.test(name) && this.#foreignDepth > 0) this.#foreignDepth--;
      this.#emit({ type: "end", name, source });
      return;
    }
    const selfClosing = gap.endsWith("/");
    const tag: StartTag = { type: "start", name, attributes, selfClosing, source };
    if (FOREIGN.test(name) && !selfClosing) this.#foreignDepth++;
    // Only in SVG and MathML does `<script/>` close itself.
    if (TEXT_ONLY.test(name) && !(selfClosing && this.#foreignDepth > 0)) {
      this.#unclosed = tag;
      tag.content = yield* this.#content(name);
      this.#unclosed = undefined;
    }
    this.#emit(tag);
  }

  *#attribute(): Reading<Attribute> {
    const name = this.#step() + (yield* this.#read(/[^\t\n\f\r />=]*/y));
    yield* this.#read(/[\t\n\f\r ]*/y);
    if (!(yield* this.#accept("="))) return { name: name.toLowerCase(), value: "", source: name };
    yield* this.#read(/[\t\n\f\r ]*/y);
    const quote = yield* this.#accept(`"'`);
    const rest = quote === '"' ? /[^"]*/y : quote ? /[^']*/y : /[^\t\n\f\r >]*/y;
    const value = yield* this.#read(rest);
    if (quote) this.#step();
    return { name: name.toLowerCase(), value, source: `${name}=${quote}${value}${quote}` };
  }

  /** Also what the standard calls bogus comments, such as a doctype, and CDATA sections. */
  *#comment(opener: string): Reading<void> {
    let piece = yield* this.#throughTagEnd();
    if (opener !== "!") return;
    const isCdata = this.#foreignDepth > 0 && piece.startsWith("[CDATA[");
    if (!isCdata && !piece.startsWith("--")) return;
    if (piece === "--!>" || piece === "---!>") piece = "";
    const end = isCdata ? /]]>$/ : /--!?>$/;
    while (!end.test(piece)) piece = yield* this.#throughTagEnd();
  }

  /** Reads past the end tag. In a script, `<!--<script>` makes the next `</script>` mere text. */
  *#content(name: string): Reading<string> {
    const isTag = (opening: string, piece: string): boolean =>
      piece.slice(0, opening.length).toLowerCase() === opening &&
      /[\t\n\f\r />]/.test(piece[opening.length] ?? this.#chunk.charAt(this.#at));
    let escapes: "none" | "comment" | "nested" = "none";
    yield* this.#read(/[^<>]*/y);
    for (;;) {
      const start = this.#source.length;
      const piece = this.#step() + (yield* this.#read(/[^<>]*/y));
      if (isTag(`</${name}`, piece)) {
        if (escapes === "nested") escapes = "comment";
        else {
          yield* this.#throughTagEnd();
          return this.#take().slice(0, start);
        }
      } else if (escapes === "comment" && isTag("<script", piece)) escapes = "nested";
      else if (escapes === "none" && name === "script" && piece.startsWith("<!--")) {
        escapes = "comment";
      }
      if (piece.endsWith("--") && this.#chunk[this.#at] === ">") escapes = "none";
    }
  }

  *#throughTagEnd(): Reading<string> {
    return (yield* this.#read(/[^>]*/y)) + this.#step();
  }

  /** Reads the next character if it is one of `choices`. */
  *#accept(choices: string): Reading<string> {
    return choices.includes(yield* this.#peek()) ? this.#step() : "";
  }

  *#peek(): Reading<string> {
    while (this.#at === this.#chunk.length) yield;
    return this.#chunk.charAt(this.#at);
  }

  /** Reads a run of characters across chunks, until one arrives that is not part of it. */
  *#read(run: RegExp): Reading<string> {
    let text = this.#readNow(run);
    while (this.#at === this.#chunk.length) {
      yield;
      text += this.#readNow(run);
    }
    return text;
  }

  #readNow(run: RegExp): string {
    run.lastIndex = this.#at;
    run.test(this.#chunk);
    return this.#step(run.lastIndex - this.#at);
  }

  #step(length = 1): string {
    const text = this.#chunk.slice(this.#at, this.#at + length);
    this.#at += length;
    this.#source += text;
    return text;
  }

  #take(): string {
    const source = this.#source;
    this.#source = "";
    return source;
  }

  /** Whether a script has begun and not yet ended. */
  get inScript(): boolean {
    return this.#unclosed?.name === "script";
  }
}
