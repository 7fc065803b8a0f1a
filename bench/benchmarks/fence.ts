import { showWidget } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark } from "../benchmark.ts";
import { vitrineFor } from "../contenders.ts";
import { startProduct } from "../product.ts";
import { turnCost, UNPACED } from "../turn-cost.ts";
import { widgetOf } from "../widgets.ts";

const MODEL_TABLE = JSON.stringify({
  tools: { outputTokens: 64_000 },
  fences: { outputTokens: 64_000, transport: "fence" },
});

export default {
  description: "workerd's CPU ms for one unpaced turn on the OpenAI API, by transport",
  async *run() {
    await using product = await startProduct({
      model: { api: "openai" },
      vars: { MODELS: "tools,fences", MODEL_TABLE },
    });
    async function cpuOf(model: string, KB: number): Promise<number> {
      const reply = { blocks: [showWidget("Regions", widgetOf(KB * 1000))], pace: UNPACED };
      return (await turnCost(product, vitrineFor(product.user, model), reply))["CPU ms"];
    }
    for (const KB of [20, 200]) {
      yield { KB, tool: await cpuOf("tools", KB), fence: await cpuOf("fences", KB) };
    }
  },
} satisfies Benchmark;
