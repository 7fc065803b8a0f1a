import { renderComponent } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark } from "../benchmark.ts";
import { startContenders } from "../contenders.ts";
import { turnCost, UNPACED } from "../turn-cost.ts";

const ANSWERS = [
  { tables: 1, rows: 5 },
  { tables: 1, rows: 50 },
  { tables: 7, rows: 50 },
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
  description: "workerd's CPU and the bytes sent for an answer of six-column tables",
  async *run() {
    await using arena = await startContenders();
    for (const { tables, rows } of ANSWERS) {
      const reply = { blocks: Array(tables).fill(tableOf(rows)), pace: UNPACED };
      const ours = await turnCost(arena, arena.contenders.Vitrine, reply);
      const theirs = await turnCost(arena, arena.contenders["AI SDK"], reply);
      yield {
        tables,
        rows,
        "CPU ms": ours["CPU ms"],
        "AI SDK's CPU ×": theirs["CPU ms"] / ours["CPU ms"],
        bytes: ours.bytes,
        "AI SDK's bytes ×": theirs.bytes / ours.bytes,
      };
    }
  },
} satisfies Benchmark;
