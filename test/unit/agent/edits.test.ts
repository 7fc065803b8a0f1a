import { expect, test } from "vitest";
import { applyEdits } from "../../../src/agent/widgets/edits.ts";

test("edits apply in order, and their new text is literal", () => {
  const edits = [
    { old: "a", new: "$& b" },
    { old: "b</p>", new: "c</p>" },
  ];
  expect(applyEdits("<p>a</p>", edits)).toBe("<p>$& c</p>");
});

test("text that occurs twice is refused, even where the two overlap", () => {
  expect(() => applyEdits("aaa", [{ old: "aa", new: "b" }])).toThrow(/more than one place/);
});

test("a mismatch names the edit and shows what the source really says", () => {
  const edits = [
    { old: "<h1>", new: "<h2>" },
    { old: "font-size: 12px", new: "font-size: 16px" },
  ];
  expect(() => applyEdits("<h1><style>p { font-size: 13px }</style>", edits)).toThrow(
    /edit 2.*font-size: 12px.*font-size: 13px/,
  );
});
