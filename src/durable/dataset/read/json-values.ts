import { jsonParser, type Token } from "stream-json/core/parser.js";
import { LIMITS } from "../../../protocol/limits.ts";
import { numberCell } from "../columns/numbers.ts";
import { pastLimit, unreadable } from "./source.ts";

/** Objects are maps, which keep the order of every key and give `__proto__` no meaning. */
export type Json = string | number | boolean | null | Json[] | Map<string, Json>;

/** How much may be held at once: a record, and all that stands outside the lists of records. */
const HELD_VALUES = 300_000;

interface Open {
  value: Json[] | Map<string, Json>;
  key: string;
}

/**
 * Parses JSON without holding its bulk. Each item of an outermost list of records goes to
 * `onRecord`, with the keys that lead to that list, and is then forgotten. The rest is returned.
 */
export async function readJson(
  text: AsyncIterable<string>,
  onRecord: (record: Json, path: string) => void,
  oneOnEachLine: boolean,
): Promise<Json> {
  const tokenize = jsonParser({
    streamValues: false,
    jsonStreaming: oneOnEachLine,
    maxDepth: LIMITS.jsonDepth,
  });
  const open: Open[] = oneOnEachLine ? [{ value: [], key: "" }] : [];
  let rest: Json = null;
  let held = 0;
  let heldOutsideLists = 0;

  function add(value: Json): void {
    const parent = open.at(-1);
    if (++held > HELD_VALUES) throw pastLimit("JSON that is not a list", HELD_VALUES, "values");
    if (!parent) rest = value;
    else if (parent.value instanceof Map) parent.value.set(parent.key, value);
    else if (isRecord(value, parent)) {
      const keys = open.slice(0, -1).map(({ key }) => key);
      onRecord(value, keys.join("."));
      held = heldOutsideLists;
    } else parent.value.push(value);
    if (!outermostList()) heldOutsideLists = held;
  }

  const outermostList = () => open.find(({ value }) => Array.isArray(value));
  const isRecord = (value: Json, list: Open) =>
    list === outermostList() &&
    (open.length === 1 || (typeof value === "object" && value !== null));

  function take(token: Token): void {
    const innermost = open.at(-1);
    switch (token.name) {
      case "startObject":
      case "startArray":
        open.push({ value: token.name === "startArray" ? [] : new Map(), key: "" });
        break;
      case "keyValue":
        if (innermost) innermost.key = token.value.toWellFormed();
        break;
      case "endObject":
      case "endArray":
        add(open.pop()?.value ?? null);
        break;
      case "numberValue":
        add(numberCell(token.value));
        break;
      case "stringValue":
        add(token.value.toWellFormed());
        break;
      case "nullValue":
      case "trueValue":
      case "falseValue":
        add(token.value);
    }
  }

  function tokensOf(piece: string): Token[] {
    try {
      const tokens = tokenize(piece);
      return typeof tokens === "symbol" ? [] : tokens.values;
    } catch (error) {
      const fault = (error as Error).message.replace(/^.*?: /, "");
      throw unreadable(
        `This is not valid JSON (${fault}). JSON has no comments, trailing commas or NaN.`,
      );
    }
  }

  for await (const piece of text) tokensOf(piece).forEach(take);
  const closed = open.length === (oneOnEachLine ? 1 : 0);
  if (!closed) throw unreadable("This JSON stops short: the file is not whole.");
  return rest;
}
