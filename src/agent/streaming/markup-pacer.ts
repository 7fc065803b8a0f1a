import { Tokenizer } from "htmlparser2";
import { Coalescer } from "./coalescer.ts";

/** An element that is whole with its start tag, and a script, whose URL is worth loading early. */
const SENT_AT_START_TAG = /^(?:br|col|hr|img|input|link|script|source|wbr)$/i;

const LONGEST_NAME = "script".length;

function ignore(): void {}

/**
 * Decides when a widget's code is sent: at once when an element is finished, and lazily when
 * nothing new could be painted, as in half a tag or a script. It never changes the code.
 */
export class MarkupPacer {
  readonly #out: Coalescer;
  readonly #tokenizer: Tokenizer;
  /** The newest piece, with enough before it to hold a tag's name. It starts at `#recentAt`. */
  #recent = "";
  #recentAt = 0;
  #tag = "";
  #paintableEnd = 0;

  constructor(send: (code: string) => void) {
    this.#out = new Coalescer(send);
    const finished = (lastIndex: number): void => {
      this.#paintableEnd = lastIndex + 1;
    };
    this.#tokenizer = new Tokenizer(
      { decodeEntities: false },
      {
        onopentagname: (start, end) => {
          const from = start - this.#recentAt;
          this.#tag = from < 0 ? "" : this.#recent.slice(from, end - this.#recentAt);
        },
        onopentagend: (end) => SENT_AT_START_TAG.test(this.#tag) && finished(end),
        onselfclosingtag: finished,
        onclosetag: (_start, end) => finished(end),
        onattribdata: ignore,
        onattribend: ignore,
        onattribentity: ignore,
        onattribname: ignore,
        oncdata: ignore,
        oncomment: ignore,
        ondeclaration: ignore,
        onend: ignore,
        onprocessinginstruction: ignore,
        ontext: ignore,
        ontextentity: ignore,
      },
    );
  }

  add(code: string): void {
    const kept = this.#recent.slice(-LONGEST_NAME);
    this.#recentAt += this.#recent.length - kept.length;
    this.#recent = kept + code;

    const before = this.#paintableEnd;
    this.#out.add(code);
    this.#tokenizer.write(code);
    if (this.#paintableEnd > before) this.#out.release(this.#paintableEnd);
  }

  flush(): void {
    this.#out.flush();
  }
}
