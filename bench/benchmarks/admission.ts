import { silence, text } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark } from "../benchmark.ts";
import { median } from "../measure.ts";
import { newConversation, startProduct } from "../product.ts";

const TURNS = 30;

export default {
  description: `from sending a message until the model has it, beside running turns (${TURNS} each)`,
  async *run() {
    await using product = await startProduct();

    /** Starts a turn that never ends, and so keeps its reservation. */
    async function timeToModel(): Promise<number> {
      const conversation = await newConversation(product.user);
      const asked = Promise.withResolvers<number>();
      product.model.enqueue(() => {
        asked.resolve(performance.now());
        return [text("One moment", silence())];
      });
      const sent = performance.now();
      product.user.text(`${conversation}/turns`, { text: "Hello" }).catch(asked.reject);
      return (await asked.promise) - sent;
    }

    const times: number[] = [];
    for (const running of [30, 300]) {
      while (times.length < running + TURNS) times.push(await timeToModel());
      yield { running, ms: median(times.slice(-TURNS)) };
    }
  },
} satisfies Benchmark;
