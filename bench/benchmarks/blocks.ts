import { renderComponent, text } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { type Contender, startContenders } from "../contenders.ts";
import { cpuMs, percentile, round } from "../measure.ts";

const RUNS = 5;
const LAST_WORDS = "Finished.";

const ANSWERS = [
  { tables: 1, rows: 5 },
  { tables: 1, rows: 50 },
  { tables: 7, rows: 50 },
];

type Answer = (typeof ANSWERS)[number];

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
    const { service, vitrine, aiSdk } = contenders;

    async function turn(contender: Contender, { tables, rows }: Answer) {
      const blocks = Array.from({ length: tables }, () => tableOf(rows));
      service.model.enqueue({ blocks, pace: { chars: 12, everyMs: 0 } }, [text(LAST_WORDS)]);
      const ask = await contender();
      const before = cpuMs(service.pid());
      const body = await (await ask("List the customers.")).text();
      if (body.split(`Customer ${rows - 1}`).length <= tables || !body.includes(LAST_WORDS)) {
        throw new Error(`The turn did not finish: ${body.slice(-500)}`);
      }
      return { cpu: cpuMs(service.pid()) - before, bytes: Buffer.byteLength(body) };
    }

    async function median(contender: Contender, answer: Answer) {
      await turn(contender, answer);
      const runs = [];
      while (runs.length < RUNS) runs.push(await turn(contender, answer));
      return {
        cpu: percentile(
          runs.map(({ cpu }) => cpu),
          50,
        ),
        bytes: percentile(
          runs.map(({ bytes }) => bytes),
          50,
        ),
      };
    }

    const results: Row[] = [];
    for (const answer of ANSWERS) {
      const [ours, theirs] = [await median(vitrine, answer), await median(aiSdk, answer)];
      results.push({
        ...answer,
        "Vitrine ms": round(ours.cpu),
        "AI SDK ms": round(theirs.cpu),
        "Vitrine bytes": ours.bytes,
        "AI SDK bytes": theirs.bytes,
      });
    }
    return results;
  },
} satisfies Benchmark;
