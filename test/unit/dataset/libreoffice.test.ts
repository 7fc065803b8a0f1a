import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readAll } from "../../support/reading.ts";

// The contents are model-written, and LibreOffice Calc 7.4 saved them.
const saved = (name) =>
  readAll(readFileSync(new URL(`../../fixtures/workbooks/${name}.xlsx`, import.meta.url)));

test("each format of a real workbook gives the value that its cell means", async () => {
  const [orders, rates] = await saved("formats-1904");
  const second = Object.fromEntries(
    orders.columns.map(({ name }, at) => [name, orders.values[1][at]]),
  );
  expect(second).toMatchObject({
    day: "2026-03-02",
    at: "2026-03-02T11:30:00",
    time: "12:15:00",
    long: "60:00:00",
    lap: "00:01:03.250",
    share: 14,
    eur: 2469,
    zip: "01002",
    k: 24_690,
    calc: 119.94,
    err: null,
    flag: 1,
    rich: "A & B2\n<c>",
    big: 123_456_789_012_347,
  });
  expect([orders.rows, orders.notes]).toEqual([6, expect.stringContaining("hides or filters")]);
  expect(rates.notes).toContain("hides this sheet");
});

test("a real report, with merged labels, two header rows and subtotals, is a plain table", async () => {
  const [{ columns, values }] = await saved("report");
  expect([columns.map(({ name }) => name), ...values]).toEqual([
    ["Region", "City", "2025 Units", "2025 Revenue", "2026 Units", "2026 Revenue"],
    ["North", "Oslo", 4, 4001, 5, 4402],
    ["North", "Bergen", 5, 5001.25, 6, 5502.5],
    ["North", "Tromsø", 6, 6001.5, 7, 6603],
    ["South", "Rome", 8, 8002, 9, 8804],
    ["South", "Bari", 9, 9002.25, 10, 9904.5],
  ]);
});
