import { showWidget } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark } from "../benchmark.ts";
import { type Name, startContenders } from "../contenders.ts";
import { turnCost, UNPACED } from "../turn-cost.ts";
import { widgetOf } from "../widgets.ts";

const NAMES = ["Vitrine", "AIChatAgent", "AI SDK", "reader"] as const;

/** workerd makes one read of each HTTP chunk, so it matters how the model writes its events. */
const WRITES = { "each event": undefined, "16 KB": 16_384 };

export default {
  description:
    "workerd's CPU ms and the bytes sent for one turn, with a model that writes as fast as it is read",
  async *run() {
    await using arena = await startContenders();
    function costOf(name: Name, KB: number, bytesPerWrite?: number) {
      const blocks = [showWidget("Regions", widgetOf(KB * 1000))];
      const reply = { blocks, pace: UNPACED, bytesPerWrite };
      return turnCost(arena, arena.contenders[name], reply);
    }

    for (const name of NAMES) await costOf(name, 20);
    for (const [writes, bytes] of Object.entries(WRITES)) {
      for (const KB of [5, 20, 200]) {
        const { "CPU ms": ours, bytes: sent } = await costOf("Vitrine", KB, bytes);
        const { "CPU ms": agent } = await costOf("AIChatAgent", KB, bytes);
        const { "CPU ms": sdk, bytes: sentBySdk } = await costOf("AI SDK", KB, bytes);
        yield {
          writes,
          KB,
          Vitrine: ours,
          AIChatAgent: agent,
          "AIChatAgent ×": agent / ours,
          "AI SDK": sdk,
          "AI SDK ×": sdk / ours,
          "reading alone": (await costOf("reader", KB, bytes))["CPU ms"],
          "Vitrine's bytes": sent,
          "AI SDK's bytes": sentBySdk,
        };
      }
    }
  },
} satisfies Benchmark;
