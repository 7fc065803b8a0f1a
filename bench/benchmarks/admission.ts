import { silence, text } from "../../scripts/scripted-model/reply.ts";
import { newConversation } from "../../scripts/server/ask.ts";
import { startScratchService } from "../../scripts/server/scratch.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { percentile, round } from "../measure.ts";

const RUNNING = [0, 30, 300];
const TURNS = 30;

export default {
  description: `from sending a message until the model has it, beside running turns (${TURNS} each)`,
  async run() {
    const service = await startScratchService({ model: { record: false } });
    await using _ = { [Symbol.asyncDispose]: service.stop };

    /** Starts a turn that never ends, and so keeps its reservation. */
    async function timeToModel(): Promise<number> {
      const { ask } = await newConversation(service.url);
      const asked = Promise.withResolvers<number>();
      service.model.enqueue(() => {
        asked.resolve(performance.now());
        return [text("One moment", silence())];
      });
      const sent = performance.now();
      await (await ask("Hello")).body?.cancel();
      return (await asked.promise) - sent;
    }

    const rows: Row[] = [];
    const times: number[] = [];
    for (const running of RUNNING) {
      while (times.length < running + TURNS) times.push(await timeToModel());
      const last = times.slice(-TURNS);
      rows.push({
        "running before": running,
        "p50 ms": round(percentile(last, 50)),
        "p90 ms": round(percentile(last, 90)),
      });
    }
    return rows;
  },
} satisfies Benchmark;
