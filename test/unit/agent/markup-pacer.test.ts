import * as fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { MarkupPacer } from "../../../src/agent/streaming/markup-pacer.ts";
import { cutAt, cuts, SEEDED } from "../../support/property.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function pace(pieces, gapMs = 50) {
  const sent = [];
  const pacer = new MarkupPacer((code) => sent.push(code));
  for (const piece of pieces) {
    pacer.add(piece);
    vi.advanceTimersByTime(gapMs);
  }
  return { sent, pacer };
}

test("a finished element is sent at once, and half a tag waits", () => {
  const { sent } = pace(["<p>a</", "p><inp", 'ut a=">"', "><svg><rect/><te"]);
  expect(sent).toEqual(["<p>a</p>", '<input a=">"><svg><rect/>']);
});

test("a script's start tag is sent, and markup inside its text is no reason to send", () => {
  const { sent } = pace(["<script>", "a = '<b></b>';", "b = '<br>'"]);
  expect(sent).toEqual(["<script>"]);
});

test("what finishes no element still goes out before long", () => {
  expect(pace(["<p>slow"], 1000).sent).toEqual(["<p>slow"]);
});

test("a burst of elements goes out together", () => {
  const { sent } = pace(Array(100).fill("<br>"), 0);
  vi.advanceTimersByTime(49);
  expect(sent).toEqual(["<br>", "<br>".repeat(99)]);
});

test("the pieces sent are well formed and join to the exact code", () => {
  const unit = fc.constantFrom(
    "<p>",
    "</p>",
    "</p ",
    "<script>",
    "</script>",
    "<br>",
    "🍋",
    "<!--",
  );
  fc.assert(
    fc.property(fc.string({ unit, size: "medium" }), cuts, fc.nat(600), (code, at, gapMs) => {
      const { sent, pacer } = pace(cutAt(code, at), gapMs);
      pacer.flush();
      expect(sent.join("")).toBe(code);
      expect(vi.getTimerCount()).toBe(0);
    }),
    SEEDED,
  );
});
