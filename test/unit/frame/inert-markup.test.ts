import * as fc from "fast-check";
import { expect, test } from "vitest";
import { InertMarkup } from "../../../src/frame/runtime/inert-markup.ts";
import { cutAt, cuts, SEEDED } from "../../support/property.ts";

function inert(...chunks) {
  const markup = new InertMarkup();
  return chunks.map((chunk) => markup.push(chunk)).join("") + markup.end();
}

const heldScripts = (code) => inert(code).split('type="text/held"').length - 1;

const PIECES = [
  ...`<script> </script> <SCRIPT </script <!-- --> --!> <svg> </svg> <style> </style> <textarea>
    </textarea> <template> </template> <![CDATA[ ]]> <p <br/> onclick= a = " ' < > / ! - 🍋`.split(
    /\s+/,
  ),
  " ",
  "\n",
];

test("the markup is the same wherever the code is cut", () => {
  const code = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" });
  fc.assert(
    fc.property(code, cuts, (pieces, places) => {
      const text = pieces.join("");
      expect(inert(...cutAt(text, places))).toBe(inert(text));
      expect(inert(...text)).toBe(inert(text));
    }),
    SEEDED,
  );
});

test("markup with nothing to hold back passes through unchanged", () => {
  const code = `<!doctype html><P class=a title='x > y' hidden>1 < 2 &amp; 3<br/></P><!-- <b> -->`;
  expect(inert(code)).toBe(code);
});

test("text and finished tags come out at once, and half a tag waits", () => {
  const markup = new InertMarkup();
  expect(["<p>He", 'y<a href="', '>">'].map((chunk) => markup.push(chunk))).toEqual([
    "<p>He",
    "y",
    '<a href=">">',
  ]);
});

test.each([
  ["<SCRIPT\n>a</ScRiPt >", 1],
  ["<script/>a<script>b</script>", 1],
  ["<svg><script/><script>b</script>", 2],
  ["<svg><title/></svg><script></script>", 1],
  ["<script>'</scripts>'; '<script>'</script>", 1],
  ["<script><!--<script></script><script></script>--></script><script></script>", 2],
  ["<script><!--<script>--></script><script></script>", 2],
  ["<!--><script></script>", 1],
  ["<!--!><script></script>-->", 0],
  ["<!-- > --!><script></script>", 1],
  ["<svg><![CDATA[ > <script></script> ]]></svg>", 0],
  ["<template><template></template><script></script></template>", 0],
  ["<script type=' Module '></script><script type=text/plain></script>", 1],
])("%j has %i scripts to hold", (code, count) => {
  expect(heldScripts(code)).toBe(count);
});

test("a script that fills the largest widget streams through a character at a time", () => {
  const text = "a<b>".repeat(128 * 1024);
  const markup = new InertMarkup();
  for (const character of `<script>${text}`) markup.push(character);
  expect(markup.push("</script>").endsWith(`>${text}</script>`)).toBe(true);
});
