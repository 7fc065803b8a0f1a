import type { ComponentChildren } from "preact";
import { parse } from "sugar-high/core";
import { lang, languages } from "sugar-high/lang";

const COLOURED = ["keyword", "string", "class", "entity", "comment"];

/** Code as coloured nodes, with its text unchanged. A language that we do not know stays plain. */
export function highlight(code: string, language: string): ComponentChildren {
  const name = lang(language);
  const config = languages.find(({ id }) => id === name)?.config;
  if (!config) return code;
  const lines = parse(code, config).lines.map(({ tokens }) => tokens);
  const text = lines.map((tokens) => tokens.map(({ value }) => value).join("")).join("\n");
  if (text !== code) return code;
  return lines.map((tokens, index) => [
    index > 0 && "\n",
    tokens.map(({ type, value }) =>
      COLOURED.includes(type) ? <span data-token={type}>{value}</span> : value,
    ),
  ]);
}
