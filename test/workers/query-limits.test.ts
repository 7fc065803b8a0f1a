import { expect, test } from "vitest";
import { queryData } from "../../src/agent/tools/query-data.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { withDataset } from "./datasets.ts";

const list = (length, make) => Array.from({ length }, (_, index) => make(index));

const withTable = (lines, work) => withDataset(lines.join("\n"), ({ ask }) => work(ask));

const LONG = "x".repeat(LIMITS.queryValueChars);
const WIDE = [`a,text,${list(100, (n) => `c${n}`)}`, `1,${LONG},${list(100, () => 2)}`];
const sum = (expression) => ({ measures: [{ op: "sum", expression }] });
const where = (filter) => ({ columns: ["a"], where: [filter] });
const terms = (size) => ({
  where: list(size, (n) => ({ column: `c${n}`, op: "in", value: [1, 2, 3] })),
  groupBy: list(size, (n) => `c${n}`),
  measures: list(size, (n) => ({ op: "ratio", expression: "1+2*3", per: "4+a*5+6", as: `m${n}` })),
  orderBy: list(size, (n) => `m${n}`),
});

test.each([
  ["queryTerms", "of every kind", terms],
  ["queryColumns", "listed", (size) => ({ columns: list(size, (n) => `c${n}`) })],
  [
    "queryExpressionChars",
    "in brackets",
    (size) => sum(`${"(".repeat(size / 2 - 1)}-a${")".repeat(size / 2 - 1)}`),
  ],
  [
    "queryValueChars",
    "sought",
    (size) => where({ column: "text", op: "contains", value: "x".repeat(size) }),
  ],
  [
    "queryListValues",
    "sought",
    (size) => where({ column: "a", op: "in", value: list(size, Number) }),
  ],
])("a query with all its %s %s runs, and a larger one is refused", (name, _, make) =>
  withTable(WIDE, (ask) => {
    expect(() => ask(make(LIMITS[name] * 50))).toThrow(`<=${LIMITS[name]} `);
    expect(ask(make(LIMITS[name])).rows).toHaveLength(1);
  }),
);

test.each(["+", "/"])(
  "an expression may chain only so many of %s, and is told what to do",
  (sign) =>
    withTable(WIDE, (ask) => {
      const chain = (size) => `a${`${sign}a`.repeat(size)}`;
      const longest = chain(LIMITS.queryExpressionDepth);
      const ratio = { measures: [{ op: "ratio", expression: longest, per: longest }] };
      expect(ask(ratio).rows.map(Object.values)).toEqual([[1]]);
      expect(() => ask(sum(chain(90)))).toThrow(
        `at most ${LIMITS.queryExpressionDepth} operations`,
      );
      expect(ask(sum(`(${chain(30)})+(${chain(30)})`)).rows).toHaveLength(1);
    }),
);

test("a result stops at its most rows or characters, and says so", () =>
  withTable(["n,text", ...list(LIMITS.queryRows + 1, (n) => `${n},${"x".repeat(300)}`)], (ask) => {
    const all = ask({ columns: ["n"] });
    expect([all.rows.length, all.truncated]).toEqual([LIMITS.queryRows, true]);
    const fitting = ask({ columns: ["n"], where: [{ column: "n", op: "gt", value: 0 }] });
    expect([fitting.rows.length, fitting.truncated]).toEqual([LIMITS.queryRows, false]);

    const { rows, truncated } = ask({});
    const chars = rows.map((row) => JSON.stringify(row)).join("").length;
    expect(truncated).toBe(true);
    expect(chars).toBeLessThanOrEqual(LIMITS.queryResultChars);
    expect(chars).toBeGreaterThan(LIMITS.queryResultChars - 400);
  }));

test.each([
  ["rows", LIMITS.queryRowsForModel, "x"],
  ["characters", LIMITS.queryResultCharsForModel / 1000, "x".repeat(1000 - '{"text":""}'.length)],
])("the model gets a result up to its most %s, and is told if there is more", (_, most, text) =>
  withTable(["n,text", ...list(most * 20, (n) => `${n},${text}`)], async (ask) => {
    const tool = queryData.open({ files: { query: ask }, output: { emit() {} } });
    for (const count of [most, most + 1, most * 20]) {
      const where = [{ column: "n", op: "lt", value: count }];
      const { result } = await tool.run({ table: "t", columns: ["text"], where });
      const { rows, truncated } = JSON.parse(result.text.replace(/<.*?>/g, ""));
      expect([rows.length, truncated]).toEqual([most, count > most]);
    }
  }),
);
