import { showWidget } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { startContenders } from "../contenders.ts";
import { compareTurns, RUNS } from "../turn-cost.ts";
import { widgetOf } from "../widgets.ts";

const SIZES_KB = [5, 20, 200];

const replyOf = (kb: number) => ({
  blocks: [showWidget("Regions", widgetOf(kb * 1000))],
  pace: { chars: 12, everyMs: 0 },
});

export default {
  description: `workerd's CPU and the bytes sent for one unpaced turn (median of ${RUNS})`,
  async run() {
    await using contenders = await startContenders();
    const rows: Row[] = [];
    for (const kb of SIZES_KB) {
      const isWhole = (body: string) => body.length >= kb * 1000;
      const trial = { reply: replyOf(kb), warmUp: replyOf(20), isWhole };
      rows.push({ KB: kb, ...(await compareTurns(contenders, trial)) });
    }
    return rows;
  },
} satisfies Benchmark;
