import { jsonParser, type Token } from "stream-json/core/parser.js";
import { LIMITS } from "../../protocol/limits.ts";
import { JsonExtent } from "./json-extent.ts";
import { JsonMender } from "./json-mender.ts";

export type Path = readonly (string | number)[];

/** Hears a tool's input grow. `path` is reused: copy it to keep it. */
export interface InputListener {
  /** A value begins: a scalar, or a string, list or object that is still empty. */
  onValue?(path: Path, value: unknown, input: Readonly<Record<string, unknown>>): void;
  onText?(path: Path, text: string): void;
  /** A list or an object is whole. */
  onEnd?(): void;
}

type Container = Record<string | number, unknown>;

const CUT_OFF =
  "Its input stops short, most likely because your response reached its output limit " +
  "(max_tokens). Call again with something much shorter.";

const ESCAPE_RULE = 'Inside a JSON string, write \\" for each quote and \\\\ for each backslash.';

/** Decodes a call's JSON once, as it arrives, in linear time. */
export class InputDecoder {
  readonly #listener: InputListener;
  readonly #mender = new JsonMender();
  readonly #extent = new JsonExtent();
  readonly #tokenize = jsonParser({
    packStrings: false,
    streamKeys: false,
    streamNumbers: false,
    maxDepth: LIMITS.jsonDepth,
  });
  #input: Container | undefined;
  readonly #open: Container[] = [];
  readonly #path: (string | number)[] = [];
  #text = "";
  #fault: string | undefined;

  constructor(listener: InputListener) {
    this.#listener = listener;
  }

  push(json: string): void {
    for (const token of this.#tokensOf(json)) {
      if (!this.#fault) this.#take(token);
    }
  }

  /** `cutOff`: the response ended at its limit, so no input at all is not an empty input. */
  finish(cutOff = false): { input: object } | { problem: string } {
    if (this.#mender.ambiguous) this.#fault ??= "some backslashes are not escaped";
    if (this.#fault)
      return { problem: `Its input is invalid JSON: ${this.#fault}. ${ESCAPE_RULE}` };
    const stopsShort = this.#input ? this.#open.length > 0 : cutOff;
    return stopsShort ? { problem: CUT_OFF } : { input: this.#input ?? {} };
  }

  #tokensOf(json: string): Token[] {
    if (this.#fault) return [];
    try {
      const tokens = this.#tokenize(this.#withoutSurplus(this.#mender.mend(json)));
      return typeof tokens === "symbol" ? [] : tokens.values;
    } catch (error) {
      this.#fault = (error as Error).message;
      return [];
    }
  }

  /** A closing bracket too many, after the whole input, is no reason to have it written again. */
  #withoutSurplus(json: string): string {
    const end = this.#extent.take(json);
    return json.slice(0, end) + json.slice(end).replace(/[\]}]/g, "");
  }

  #take(token: Token): void {
    switch (token.name) {
      case "stringChunk": {
        const text = token.value.toWellFormed();
        this.#text += text;
        this.#listener.onText?.(this.#path, text);
        break;
      }
      case "startString":
        this.#text = "";
        this.#begin("");
        break;
      case "endString":
        this.#store(this.#text);
        break;
      case "keyValue":
        this.#enterKey(token.value.toWellFormed());
        break;
      case "startObject":
      case "startArray":
        this.#enter((token.name === "startArray" ? [] : {}) as Container);
        break;
      case "endObject":
      case "endArray":
        this.#open.pop();
        this.#path.pop();
        this.#listener.onEnd?.();
        break;
      case "numberValue":
        this.#begin(Number(token.value));
        break;
      case "trueValue":
      case "falseValue":
      case "nullValue":
        this.#begin(token.value);
    }
  }

  #enter(container: Container): void {
    if (!this.#input && !Array.isArray(container)) this.#input = container;
    else this.#begin(container);
    this.#open.push(container);
    this.#path.push("");
  }

  #enterKey(key: string): void {
    // What was streamed under the first copy of a key could not be taken back.
    if (key === "__proto__" || Object.hasOwn(this.#open.at(-1) ?? {}, key)) {
      this.#fault = `the key ${JSON.stringify(key)} is repeated or reserved`;
    }
    this.#path[this.#path.length - 1] = key;
  }

  #begin(value: unknown): void {
    if (!this.#input) {
      this.#fault = "it is not an object";
      return;
    }
    const parent = this.#open.at(-1);
    if (Array.isArray(parent)) this.#path[this.#path.length - 1] = parent.length;
    this.#store(value);
    this.#listener.onValue?.(this.#path, value, this.#input);
  }

  #store(value: unknown): void {
    const parent = this.#open.at(-1);
    const key = this.#path.at(-1);
    if (parent && key !== undefined) parent[key] = value;
  }
}
