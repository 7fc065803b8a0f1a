import * as fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { drawChart } from "../../../src/kit/chart/index.ts";
import { drawMetric } from "../../../src/kit/metric.ts";
import { toRows } from "../../../src/kit/rows.ts";
import { drawTable } from "../../../src/kit/table.ts";
import { SEEDED } from "../../support/property.ts";

const TYPES = ["bar", "line", "area", "pie", "scatter"] as const;

const find = ({ markup }, name) => DomUtils.getElementsByTagName(name, parseDocument(markup));
const texts = (drawn, name) => find(drawn, name).map((node) => DomUtils.textContent(node));
const chart = (rows, options = {}) =>
  drawChart({ data: toRows(rows), width: 330, locale: "en", ...options });
const bars = (drawn) =>
  find(drawn, "rect")
    .filter(({ attribs }) => attribs.rx === "3")
    .map(({ attribs }) => ({ top: +attribs.y, size: +attribs.height }));

test("every chart of any values has finite coordinates", () => {
  const value = fc.oneof(fc.double(), fc.integer(), fc.constantFrom(null, "", "n/a", 0));
  const rows = fc.array(fc.tuple(fc.oneof(fc.string(), fc.nat()), value, value), { maxLength: 6 });
  const flags = fc.record({ stacked: fc.boolean(), horizontal: fc.boolean() });
  fc.assert(
    fc.property(fc.constantFrom(...TYPES), rows, flags, (type, body, options) => {
      const { markup } = chart([["x", "a", "b"], ...body], { type, ...options });
      expect(markup).not.toMatch(/="[^"]*(NaN|Infinity)|(width|height)="-/);
    }),
    SEEDED,
  );
});

test.each(TYPES)("a %s chart with no values shows no numbers", (type) => {
  for (const rows of ["Month,Sales", "Month,Sales\nJan,\nFeb,"]) {
    expect(texts(chart(rows, { type }), "text").join("")).not.toMatch(/\d/);
  }
});

test("text stays text, and nothing needs an inline style", () => {
  const bad = `"><img src=x>&amp;`;
  const data = [
    [bad, bad, bad],
    [bad, 1, 2],
  ];
  const captions = { label: bad, prefix: bad, suffix: bad };
  for (const drawn of [
    ...TYPES.map((type) => chart(data, { type, colors: [bad], ...captions })),
    drawTable({ data, sortable: true, ...captions }),
    drawMetric({ value: bad, delta: bad, note: bad, trend: [1, 2], ...captions }),
  ]) {
    expect(drawn.markup).not.toMatch(/<img|style=|<style/);
    expect(DomUtils.textContent(parseDocument(drawn.markup))).toContain(bad);
  }
});

test("bars are in proportion, a loss hangs from zero, and a missing value has no bar", () => {
  const [gain, loss, ...others] = bars(chart("x,y\na,40\nb,-20\nc,", { min: 10 }));
  expect(gain.size / loss.size).toBeCloseTo(2, 1);
  expect(gain.top + gain.size).toBeCloseTo(loss.top, 0);
  expect(others).toEqual([]);
});

test("stacked bars stand on each other", () => {
  const [lower, upper] = bars(chart("x,a,b\nq,1,3", { stacked: true }));
  expect(upper.top + upper.size).toBeCloseTo(lower.top, 0);
});

test("a missing value breaks a line", () => {
  expect(find(chart("x,y\na,1\nb,2\nc,\nd,4\ne,5", { type: "line" }), "polyline")).toHaveLength(2);
});

test("a line of 50,000 values stays small and keeps its one spike", () => {
  const rows = Array.from({ length: 50_000 }, (_, i) => [i, i === 31_337 ? 100 : 0]);
  const drawn = chart([["x", "y"], ...rows], { type: "line" });
  const points = find(drawn, "polyline")[0].attribs.points.trim().split(" ");
  expect(new Set(points.map((point) => point.split(",")[1])).size).toBe(2);
  expect(drawn.markup.length).toBeLessThan(150_000);
});

test("bars with long names turn sideways, so that the names are whole", () => {
  const names = ["Customer success and onboarding", "北京市海淀区中关村科技园区"];
  const drawn = chart([["Team", "Size"], ...names.map((name) => [name, 1])]);
  const labels = find(drawn, "text").filter(({ attribs }) => attribs.x === "0");
  expect(labels.map((node) => DomUtils.textContent(node))).toEqual(names);
});

test("a pie shares out only what is positive, and merges its smallest slices", () => {
  const shown = texts(chart("x,y\na,30\nb,10\nc,-5", { type: "pie" }), "text");
  expect(shown).toEqual(expect.arrayContaining(["30 · 75%", "10 · 25%", "−5"]));
  const many = Array.from({ length: 30 }, (_, i) => [`n${i}`, i + 1]);
  expect(texts(chart([["x", "y"], ...many], { type: "pie" }), "text")).toContain("… +21");
});

test("a chart carries its data as a table", () => {
  expect(texts(chart("Day,Visits\nMon,12"), "td")).toEqual(["Mon", "12"]);
});

test("a table sorts figures by value, with blanks last in both directions", () => {
  const data = toRows("Price|Item\n$1,200|a\n|b\n$30|c\n-$5|d");
  const order = (descending) =>
    texts(drawTable({ data, sort: { column: 0, descending } }), "td").filter((_, i) => i % 2);
  expect(order(false)).toEqual(["d", "c", "a", "b"]);
  expect(order(true)).toEqual(["a", "c", "d", "b"]);
});

test.each([
  { values: [1200.5, 3, 0, -19.99], shown: ["1,200.50", "3.00", "0.00", "−19.99"] },
  { values: [0.5, 0.00123], shown: ["0.50000", "0.00123"] },
  { values: [1999, 2026], shown: ["1999", "2026"] },
])("a column's numbers have the same decimals: $shown", ({ values, shown }) => {
  const data = [["n"], ...values.map((value) => [value])];
  expect(texts(drawTable({ data, locale: "en" }), "td")).toEqual(shown);
});

test("a long table sorts all of its rows, and counts those that it does not draw", () => {
  const data = [["n"], ...Array.from({ length: 2500 }, (_, i) => [i])];
  const cells = texts(
    drawTable({ data, locale: "en", sort: { column: 0, descending: true } }),
    "td",
  );
  expect([cells[0], cells.at(-1)]).toEqual(["2,499", "… +1500"]);
});

test.each([
  ["+4%", "up", "v-good"],
  ["−4%", "up", "v-bad"],
  ["-4%", "down", "v-good"],
  ["+0.0%", "up", ""],
])("a change of %s where %s is good has the class %j", (delta, good: "up" | "down", tone) => {
  expect(find(drawMetric({ value: 1, delta, good }), "b")[0].attribs.class).toBe(tone);
});
