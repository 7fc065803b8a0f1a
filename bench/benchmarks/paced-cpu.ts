import type { Benchmark } from "../benchmark.ts";
import { startContenders } from "../contenders.ts";
import { crowdOf } from "../crowd.ts";

const STREAMS = 50;
const WARM_UP_MS = 2000;
const WATCH_MS = 5000;

export default {
  description: `workerd's CPU for each second of a paced stream, ${STREAMS} at once`,
  async *run() {
    await using arena = await startContenders();
    let ours: number | undefined;
    for (const name of ["Vitrine", "AIChatAgent", "AI SDK", "pipe"] as const) {
      await using crowd = crowdOf(arena, arena.contenders[name]);
      await crowd.growTo(STREAMS);
      await crowd.watch(WARM_UP_MS);
      const { cpuMs, p99 } = await crowd.watch(WATCH_MS);
      ours ??= cpuMs;
      yield { name, "CPU ms": cpuMs, "× Vitrine's": cpuMs / ours, "p99 delay ms": p99 };
    }
  },
} satisfies Benchmark;
