import * as fc from "fast-check";
import { Lexer, Tokenizer } from "marked";
import { afterEach, expect, test, vi } from "vitest";
import { GrowingText, lex } from "../../../src/chat/markdown/lex.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { SEEDED } from "../../support/property.ts";

afterEach(() => vi.restoreAllMocks());

const LINES = [
  ...["", "", "", "plain words", "**bold** and `code`", "# Heading", "===", "---", "> quote"],
  ...["- item", "  - nested", "  continued", "1. one", "22. two", "    indented"],
  ...["```js", "```", "| a | b |", "|---|---|", "<div>", "雪🍋"],
];

test("a text lexed as it grows gives the blocks of the whole, wherever it is cut", () => {
  const texts = fc.array(fc.constantFrom(...LINES), { maxLength: 12 });
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 9 }), (lines, step) => {
      const text = lines.join("\n").slice(0, 120);
      const growing = new GrowingText();
      for (let end = step; end < text.length; end += step) growing.blocks(text.slice(0, end));
      expect(growing.blocks(text)).toEqual([...lex(text)]);
    }),
    SEEDED,
  );
});

function charsLexedWhileStreaming(text) {
  const spy = vi.spyOn(Lexer.prototype, "lex");
  const growing = new GrowingText();
  for (let end = 12; end < text.length; end += 12) growing.blocks(text.slice(0, end));
  const chars = spy.mock.calls.reduce((sum, [source]) => sum + source.length, 0);
  spy.mockRestore();
  return chars;
}

test.each([
  ["many paragraphs", "", "A sentence with some **bold** words.\n\n"],
  ["one long code block", "```js\n", "const total = price * count;\n\n"],
])("the work of streaming %s grows in step with the text", (_, opening, line) => {
  const small = charsLexedWhileStreaming(opening + line.repeat(200));
  const large = charsLexedWhileStreaming(opening + line.repeat(2000));
  expect(small).toBeGreaterThan(0);
  expect(large / small).toBeLessThan(13);
});

test.each([
  ["2*3*4, w*h or (a+b)*(c*d)", []],
  ["2**10 and x**2", []],
  ["**$12** for *two* at 5*2", ["$12", "two"]],
  ["**价格：**每月，叫做**“套餐”**的", ["价格：", "“套餐”"]],
  ["**20%(税込)**です", ["20%(税込)"]],
])("in %s, only what the model meant is emphasised", (text, emphasised) => {
  const marked = lex(text)[0].tokens.filter(({ type }) => type !== "text");
  expect(marked.map((token) => token.text)).toEqual(emphasised);
});

const rawOf = (tokens) => tokens.map(({ raw }) => raw).join("");

test.each(["*", "_"])("a long run of %s is text, and is passed over at once", (mark) => {
  const spy = vi.spyOn(Tokenizer.prototype, "emStrong");
  const text = `a ${mark.repeat(2000)}b`;
  const { tokens } = lex(text)[0];
  expect(tokens.filter(({ type }) => type !== "text")).toEqual([]);
  expect(rawOf(tokens)).toBe(text);
  expect(spy.mock.calls.length).toBeLessThan(10);
});

test.each(["a_", "**a"])("a word of %s many times over is read to its end", (unit) => {
  const { tokens } = lex(`${unit.repeat(100_000)} ada@acme.example`)[0];
  expect(tokens.at(-1)).toMatchObject({ href: "mailto:ada@acme.example" });
});

test.each([
  ["lists", (depth) => `${"- ".repeat(depth)}deep`],
  ["quotes", (depth) => `${"> ".repeat(depth)}deep`],
  ["emphases", (depth) => `${"*a ".repeat(depth)}deep${" a*".repeat(depth)}`],
])("%s nest up to the limit, and deeper ones are kept as plain text", (_, nest) => {
  expect(lex(nest(LIMITS.proseDepth))[0].type).not.toBe("code");
  for (const text of [nest(LIMITS.proseDepth + 1), nest(20_000)]) {
    expect(lex(text)).toMatchObject([{ type: "code", text }]);
  }
});

test.each(["*a ", "_a ", "~a "])(
  "a paragraph full of %s keeps its text, and spoils no other",
  (unit) => {
    const paragraph = (count) => `${unit.repeat(count)}${unit[0]}last${unit[0]}`;
    const room = LIMITS.unpairedMarksPerParagraph;
    const texts = [room, room + 1, room * 100, 0].map(paragraph);
    const blocks = lex(texts.join("\n\n")).filter(({ tokens }) => tokens);
    expect(blocks.map(({ tokens }) => tokens.at(-1).text === "last")).toEqual([
      true,
      false,
      false,
      true,
    ]);
    expect(blocks.map(({ tokens }) => rawOf(tokens))).toEqual(texts);
  },
);

test("names with underscores do not count as marks", () => {
  const { tokens } = lex(`${"unit_price, ".repeat(1000)}_last_`)[0];
  expect(tokens.at(-1)).toMatchObject({ type: "em", text: "last" });
});

test("no mix of marks loses any of a line's text", () => {
  const bits = fc.constantFrom(
    ..."*_~`[]()<\\ 2a价：",
    "**",
    "*".repeat(16),
    "a@b.example",
    "<br>",
  );
  const property = fc.property(fc.string({ unit: bits, maxLength: 30 }), (marks) => {
    expect(rawOf(lex(`a ${marks} z`)[0].tokens)).toBe(`a ${marks} z`);
  });
  fc.assert(property, SEEDED);
});
