import { renderComponent, text } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { startContenders } from "../contenders.ts";
import { cpuMs, percentile, round } from "../measure.ts";

const RUNS = 5;
const LAST_WORDS = "Finished.";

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
  description: `workerd's CPU and the bytes sent for an unpaced answer of tables (median of ${RUNS})`,
  async run() {
    await using contenders = await startContenders();
    const { service, vitrine } = contenders;

    async function turn({ tables, rows }: (typeof ANSWERS)[number]) {
      const blocks = Array.from({ length: tables }, () => tableOf(rows));
      service.model.enqueue({ blocks, pace: { chars: 12, everyMs: 0 } }, [text(LAST_WORDS)]);
      const ask = await vitrine();
      const before = cpuMs(service.pid());
      const body = await (await ask("List the customers.")).text();
      if (body.split('"status":"ready"').length <= tables || !body.includes(LAST_WORDS)) {
        throw new Error(`The turn did not finish: ${body.slice(-500)}`);
      }
      return { cpu: cpuMs(service.pid()) - before, bytes: Buffer.byteLength(body) };
    }

    const results: Row[] = [];
    for (const answer of ANSWERS) {
      await turn(answer);
      const runs = [];
      while (runs.length < RUNS) runs.push(await turn(answer));
      const cpu = percentile(
        runs.map((run) => run.cpu),
        50,
      );
      const bytes = percentile(
        runs.map((run) => run.bytes),
        50,
      );
      results.push({ ...answer, "CPU ms": round(cpu), bytes });
    }
    return results;
  },
} satisfies Benchmark;
