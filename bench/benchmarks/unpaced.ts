import { showWidget } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark } from "../benchmark.ts";
import { type Name, startContenders } from "../contenders.ts";
import { turnCost, UNPACED } from "../turn-cost.ts";
import { widgetOf } from "../widgets.ts";

const NAMES = ["Vitrine", "AIChatAgent", "AI SDK", "reader"] as const;

/** workerd makes one read of each HTTP chunk, so it matters how the model writes its events. */
const WRITES = { "each event": undefined, "16 KB": 16_384 };

export default {
  description: "workerd's CPU ms for one turn, with a model that writes as fast as it is read",
  async *run() {
    await using arena = await startContenders();
    async function cpuOf(name: Name, KB: number, bytesPerWrite?: number): Promise<number> {
      const blocks = [showWidget("Regions", widgetOf(KB * 1000))];
      const reply = { blocks, pace: UNPACED, bytesPerWrite };
      return (await turnCost(arena, arena.contenders[name], reply))["CPU ms"];
    }

    for (const name of NAMES) await cpuOf(name, 20);
    for (const [writes, bytes] of Object.entries(WRITES)) {
      for (const KB of [20, 200]) {
        const ours = await cpuOf("Vitrine", KB, bytes);
        const agent = await cpuOf("AIChatAgent", KB, bytes);
        const sdk = await cpuOf("AI SDK", KB, bytes);
        yield {
          writes,
          KB,
          Vitrine: ours,
          AIChatAgent: agent,
          "AIChatAgent ×": agent / ours,
          "AI SDK": sdk,
          "AI SDK ×": sdk / ours,
          "reading alone": await cpuOf("reader", KB, bytes),
        };
      }
    }
  },
} satisfies Benchmark;
