import { renderComponent } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { startContenders } from "../contenders.ts";
import { compareTurns, RUNS } from "../turn-cost.ts";

const ANSWERS = [
  { tables: 1, rows: 5, everyMs: 50 },
  { tables: 1, rows: 5, everyMs: 0 },
  { tables: 1, rows: 50, everyMs: 0 },
  { tables: 7, rows: 50, everyMs: 0 },
];

function tableOf(rows: number) {
  return renderComponent("data_table", {
    columns: ["Customer", "Region", "Plan", "Seats", "Revenue", "Note"],
    rows: Array.from({ length: rows }, (_, n) => [
      `Customer ${n}`,
      "North",
      "Business",
      n + 3,
      (n * 7919) % 10_000,
      "Renews next quarter",
    ]),
  });
}

export default {
  description: `workerd's CPU and the bytes sent for an answer of tables (median of ${RUNS})`,
  async run() {
    await using contenders = await startContenders();
    const results: Row[] = [];
    for (const { tables, rows, everyMs } of ANSWERS) {
      const reply = { blocks: Array(tables).fill(tableOf(rows)), pace: { chars: 12, everyMs } };
      const isWhole = (body: string) => body.split(`Customer ${rows - 1}`).length > tables;
      const costs = await compareTurns(contenders, { reply, warmUp: reply, isWhole });
      results.push({ tables, rows, everyMs, ...costs });
    }
    return results;
  },
} satisfies Benchmark;
