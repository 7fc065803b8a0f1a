import * as fc from "fast-check";
import { Lexer, Tokenizer } from "marked";
import { afterEach, expect, test, vi } from "vitest";
import { GrowingText, lex } from "../../../src/chat/markdown/lex.ts";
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

test("a long run of stars is text, and is passed over at once", () => {
  const spy = vi.spyOn(Tokenizer.prototype, "emStrong");
  const text = `a ${"*".repeat(2000)}b`;
  expect(lex(text)[0].tokens).toMatchObject([{ type: "text", text }]);
  expect(spy.mock.calls.length).toBeLessThan(10);
});

test("nesting too deep to lex is kept as plain text", () => {
  const text = `${"> ".repeat(20_000)}deep`;
  expect(
    lex(text)
      .map(({ raw }) => raw)
      .join(""),
  ).toBe(text);
});
