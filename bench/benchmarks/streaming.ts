import { showWidget, text } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { type Contender, startContenders } from "../contenders.ts";
import { cpuMs, percentile, round } from "../measure.ts";
import { widgetOf } from "../widgets.ts";

const SIZES_KB = [5, 20, 200];
const RUNS = 5;
const LAST_WORDS = "Finished.";

export default {
  description: `workerd's CPU and the bytes sent for one unpaced turn (median of ${RUNS})`,
  async run() {
    await using contenders = await startContenders();
    const { service, vitrine, aiSdk } = contenders;

    async function turn(contender: Contender, code: string) {
      const reply = { blocks: [showWidget("Regions", code)], pace: { chars: 12, everyMs: 0 } };
      service.model.enqueue(reply, [text(LAST_WORDS)]);
      const ask = await contender();
      const before = cpuMs(service.pid());
      const body = await (await ask("Show the regions.")).text();
      const cpu = cpuMs(service.pid()) - before;
      if (body.length < code.length || !body.includes(LAST_WORDS)) {
        throw new Error(`The turn did not finish: ${body.slice(-500)}`);
      }
      return { cpu, bytes: Buffer.byteLength(body) };
    }

    async function median(contender: Contender, code: string) {
      await turn(contender, widgetOf(20_000));
      const runs = [];
      while (runs.length < RUNS) runs.push(await turn(contender, code));
      const of = (values: number[]) => percentile(values, 50);
      return { cpu: of(runs.map(({ cpu }) => cpu)), bytes: of(runs.map(({ bytes }) => bytes)) };
    }

    const rows: Row[] = [];
    for (const kb of SIZES_KB) {
      const code = widgetOf(kb * 1000);
      const ours = await median(vitrine, code);
      const theirs = await median(aiSdk, code);
      rows.push({
        KB: kb,
        "Vitrine ms": round(ours.cpu),
        "AI SDK ms": round(theirs.cpu),
        "CPU ratio": round(theirs.cpu / ours.cpu),
        "Vitrine bytes": ours.bytes,
        "AI SDK bytes": theirs.bytes,
        "bytes ratio": round(theirs.bytes / ours.bytes),
      });
    }
    return rows;
  },
} satisfies Benchmark;
