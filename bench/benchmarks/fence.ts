import { showWidget, text } from "../../scripts/scripted-model/reply.ts";
import { newConversation } from "../../scripts/server/ask.ts";
import { startScratchService } from "../../scripts/server/scratch.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { cpuMs, percentile, round } from "../measure.ts";
import { widgetOf } from "../widgets.ts";

const SIZES_KB = [5, 20, 200];
const RUNS = 5;

const MODEL_TABLE = JSON.stringify({
  tools: { outputTokens: 64_000 },
  fences: { outputTokens: 64_000, transport: "fence" },
});

export default {
  description: `workerd's CPU for one unpaced turn on the OpenAI API, by transport (median of ${RUNS})`,
  async run() {
    const service = await startScratchService({
      model: { api: "openai", record: false },
      vars: { MODELS: "tools,fences", MODEL_TABLE },
      onLog() {},
    });

    async function turn(model: string, code: string): Promise<number> {
      service.model.reset();
      const reply = { blocks: [showWidget("Regions", code)], pace: { chars: 12, everyMs: 0 } };
      service.model.enqueue(reply, [text("Finished.")]);
      const { ask } = await newConversation(service.url, model);
      const before = cpuMs(service.pid());
      const body = await (await ask("Show the regions.")).text();
      if (!body.includes('"status":"ready"')) throw new Error(`No widget: ${body.slice(-500)}`);
      return cpuMs(service.pid()) - before;
    }

    async function median(model: string, code: string): Promise<number> {
      await turn(model, widgetOf(20_000));
      const runs = [];
      while (runs.length < RUNS) runs.push(await turn(model, code));
      return round(percentile(runs, 50));
    }

    try {
      const rows: Row[] = [];
      for (const KB of SIZES_KB) {
        const code = widgetOf(KB * 1000);
        rows.push({
          KB,
          "tool ms": await median("tools", code),
          "fence ms": await median("fences", code),
        });
      }
      return rows;
    } finally {
      await service.stop();
    }
  },
} satisfies Benchmark;
