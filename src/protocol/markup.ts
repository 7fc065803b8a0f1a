import { Tokenizer } from "htmlparser2";

export interface Element {
  name: string;
  attributes: Record<string, string>;
  /** What a script, a text area or an option holds, and where in the code that begins. */
  text: string;
  textAt: number;
  /** Those of a list. */
  options: Element[];
}

/** An element that is not closed yet, with what it passes on to those inside it. */
interface Scope {
  name: string;
  /** In SVG or MathML a script is not raw text, and a tag can close itself. */
  isForeign: boolean;
  mayCloseItself?: boolean;
  reader?: Element;
  select?: Element;
}

const FOREIGN = /^(?:svg|math)$/;
const HOLDS_HTML = /^(?:foreignobject|desc|title|m[ions]|mtext|annotation-xml)$/;
const HOLDS_TEXT = /^(?:script|textarea|option)$/;

function ignore(): void {}

/**
 * The elements of a widget's code, in order. htmlparser2's own parser goes through all open
 * elements at each tag, which takes quadratic time when they are never closed.
 */
export function elementsOf(code: string): Element[] {
  const elements: Element[] = [];
  const scopes = new Scopes();
  const nameAt = (start: number, end: number) => code.slice(start, end).toLowerCase();
  let element: Element;
  let attribute = { name: "", value: "" };

  function addText(text: string): void {
    const { reader } = scopes.current;
    if (reader) reader.text += text;
  }

  function endStartTag(end: number): void {
    element.textAt = end + 1;
    elements.push(element);
  }

  const tokenizer = new Tokenizer(
    {},
    {
      isInForeignContext: () => scopes.current.isForeign,
      onopentagname(start, end) {
        const [name, attributes] = [nameAt(start, end), Object.create(null)];
        element = { name, attributes, text: "", textAt: end, options: [] };
        if (name === "option") scopes.current.select?.options.push(element);
        scopes.open(element);
      },
      onattribname(start, end) {
        attribute = { name: nameAt(start, end), value: "" };
      },
      onattribdata(start, end) {
        attribute.value += code.slice(start, end);
      },
      onattribentity(codePoint) {
        attribute.value += String.fromCodePoint(codePoint);
      },
      onattribend() {
        element.attributes[attribute.name] ??= attribute.value;
      },
      onopentagend: endStartTag,
      onselfclosingtag(end) {
        endStartTag(end);
        if (scopes.current.mayCloseItself) scopes.close(element.name);
      },
      onclosetag: (start, end) => scopes.close(nameAt(start, end)),
      ontext: (start, end) => addText(code.slice(start, end)),
      ontextentity: (codePoint) => addText(String.fromCodePoint(codePoint)),
      oncdata: (start, end, closer) => addText(code.slice(start, end - closer)),
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(code);
  tokenizer.end();
  return elements;
}

/** The open elements. They are counted by name, so that a stray end tag needs no search. */
class Scopes {
  current: Scope = { name: "", isForeign: false };
  readonly #outer: Scope[] = [];
  readonly #counts = new Map<string, number>();

  open(element: Element): void {
    const { name } = element;
    const { isForeign, reader, select } = this.current;
    this.#outer.push(this.current);
    this.#count(name, 1);
    this.current = {
      name,
      isForeign: isForeign ? !HOLDS_HTML.test(name) : FOREIGN.test(name),
      mayCloseItself: isForeign || FOREIGN.test(name),
      reader: HOLDS_TEXT.test(name) ? element : reader,
      select: name === "select" ? element : select,
    };
  }

  close(name: string): void {
    if (!this.#counts.get(name)) return;
    for (let closed = ""; closed !== name; this.current = this.#outer.pop() as Scope) {
      closed = this.current.name;
      this.#count(closed, -1);
    }
  }

  #count(name: string, change: number): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + change);
  }
}
