import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatter, toNumber } from "../../../src/kit/numbers.ts";
import { toRows } from "../../../src/kit/rows.ts";
import { SEEDED } from "../../support/property.ts";

test("any cells survive being quoted, with each separator and line ending", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a雪 ,|\t"\n'), minLength: 1 });
  const body = fc.array(fc.tuple(cell, cell));
  const separators = fc.constantFrom(",", "|", "\t");
  fc.assert(
    fc.property(body, separators, fc.constantFrom("\n", "\r\n"), (rows, separator, ending) => {
      const quoted = rows.map((row) => row.map((text) => `"${text.replaceAll('"', '""')}"`));
      const text = [["a", "b"], ...quoted].map((row) => row.join(separator)).join(ending);
      expect(toRows(text)).toEqual([["a", "b"], ...rows]);
    }),
    SEEDED,
  );
});

test("indentation and blank lines are ignored, and empty cells are kept", () => {
  expect(toRows('\n  Item | Price\n\n  5" nail | $1,200\n  Tea |\n  ')).toEqual([
    ["Item", "Price"],
    ['5" nail', "$1,200"],
    ["Tea", ""],
  ]);
});

test("a Markdown table is read as the rows that it shows", () => {
  expect(toRows("| a | b |\n|:--|--:|\n| x | |\n| - | - |")).toEqual([
    ["a", "b"],
    ["x", ""],
    ["-", "-"],
  ]);
});

test("objects become rows, with a column for every key", () => {
  expect(toRows([{ a: 1 }, { b: 2, a: 3 }])).toEqual([
    ["a", "b"],
    [1, undefined],
    [3, 2],
  ]);
});

test.each([
  ["-$1,200.50", -1200.5],
  ["−3", -3],
  ["12%", 12],
  ["3.4M", 3_400_000],
  ["5 kg", 5],
  ["1.200,50 €", 1200.5],
  ["0,125", 0.125],
  ["1e3", 1000],
  ["", NaN],
  ["Q1", NaN],
  ["2026-03-01", NaN],
  [null, NaN],
  [Infinity, NaN],
])("the cell %j has the value %d", (cell, value) => {
  expect(toNumber(cell)).toBe(value);
});

test("small, huge and missing numbers are never shown as zero or as a wall of digits", () => {
  const format = formatter({ prefix: "$", locale: "en" });
  expect([-1234.567, 0.00042, 3e21, NaN].map(format)).toEqual([
    "−$1,234.57",
    "$0.00042",
    "$3e+21",
    "–",
  ]);
});
