import type { Benchmark } from "../benchmark.ts";
import { startContenders } from "../contenders.ts";
import { crowdOf } from "../crowd.ts";

const LATE_MS = 250;
const WATCH_MS = 2500;
const GROWTH = 1.2;
const FIRST_SIZES = { Vitrine: 300, AIChatAgent: 50, "AI SDK": 70 };

export default {
  description: `paced streams held with a p99 delay under ${LATE_MS} ms, as a crowd grows by fifths`,
  async *run() {
    await using arena = await startContenders();
    let ours: number | undefined;
    for (const name of ["Vitrine", "AIChatAgent", "AI SDK"] as const) {
      // One crowd leaves memory behind that would slow the next.
      await arena.restart();
      await using crowd = crowdOf(arena, arena.contenders[name]);
      let held = { streams: 0, "p99 delay ms": Number.NaN };
      for (let streams = FIRST_SIZES[name]; ; streams = Math.round(streams * GROWTH)) {
        await crowd.growTo(streams);
        let { p99 } = await crowd.watch(WATCH_MS);
        // The newcomers' arrival leaves a backlog, which a server that can cope works off.
        if (p99 >= LATE_MS) ({ p99 } = await crowd.watch(WATCH_MS));
        if (p99 >= LATE_MS) break;
        held = { streams, "p99 delay ms": p99 };
      }
      ours ??= held.streams;
      yield { name, ...held, "Vitrine ×": ours / held.streams };
    }
  },
} satisfies Benchmark;
