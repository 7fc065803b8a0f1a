import { type StartTag, type Token, Tokenizer } from "./tokenizer.ts";

/** Marks an element with held attributes, and begins the name of each. */
export const HELD = "data-held";
export const HELD_SCRIPT_TYPE = "text/held";

const RUNNABLE_TYPE = /^\s*(|module|importmap|(text|application)\/(x-)?(java|ecma)script)\s*$/i;

/**
 * Turns a widget's code into markup that runs nothing. A script keeps its place under a type that
 * no browser knows, and an inline handler keeps its text under another name.
 */
export class InertMarkup {
  readonly #tokenizer = new Tokenizer((token) => this.#add(token));
  /** Elements in which a script written later would not run as usual. */
  readonly #open = { template: 0, svg: 0, math: 0 };
  #markup = "";
  #line = 1;

  /** The markup that `chunk` completes. */
  push(chunk: string): string {
    this.#tokenizer.push(chunk);
    return this.#take();
  }

  /** The rest, and end tags for what would swallow the scripts. */
  end(): string {
    this.#tokenizer.end();
    const endTags = Object.entries(this.#open).map(([name, depth]) => `</${name}>`.repeat(depth));
    return this.#take() + endTags.join("");
  }

  get inScript(): boolean {
    return this.#tokenizer.inScript;
  }

  #add(token: Token): void {
    this.#countLines(token.source);
    if (token.type === "other") {
      this.#markup += token.source;
      return;
    }
    this.#markup += token.type === "start" ? this.#startTag(token) : token.source;
    if (Object.hasOwn(this.#open, token.name)) {
      const name = token.name as "template" | "svg" | "math";
      if (token.type === "end") this.#open[name] = Math.max(0, this.#open[name] - 1);
      else if (!token.selfClosing || name === "template") this.#open[name]++;
    }
    if (token.type === "start" && token.content !== undefined) {
      this.#markup += `${token.content}</${token.name}>`;
      this.#countLines(token.content);
    }
  }

  #startTag({ name, attributes, selfClosing, source }: StartTag): string {
    const find = (wanted: string) => attributes.find((attribute) => attribute.name === wanted);
    // A refresh would blank the frame, and the widget's own CSP would block our libraries.
    if (name === "meta" && find("http-equiv")) return "";
    // A template is inert already, and its copies must work.
    if (this.#open.template > 0) return source;

    const isScript = name === "script" && RUNNABLE_TYPE.test(find("type")?.value ?? "");
    const isHeld = (attribute: string) =>
      attribute.startsWith("on") || (isScript && attribute === "type");
    if (!isScript && !attributes.some((attribute) => isHeld(attribute.name))) return source;

    const mark = isScript ? `type="${HELD_SCRIPT_TYPE}" ${HELD}="${this.#line}"` : `${HELD}=""`;
    const rest = attributes.map((it) => (isHeld(it.name) ? `${HELD}-${it.source}` : it.source));
    return `<${name} ${mark} ${rest.join(" ")}${selfClosing ? " /" : ""}>`;
  }

  #countLines(text: string): void {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#line++;
  }

  #take(): string {
    const markup = this.#markup;
    this.#markup = "";
    return markup;
  }
}
