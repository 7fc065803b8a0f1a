import type { Benchmark } from "../benchmark.ts";
import { repeat } from "../measure.ts";
import { newConversation, startProduct } from "../product.ts";

const VALUE = { title: "Water the plants", done: false, note: "Twice a week. ".repeat(70) };

export default {
  description: "calls on a widget's storage, by how many keys of 1 KB it holds",
  async *run() {
    await using product = await startProduct();
    for (const keys of [200, 2000]) {
      const widget = await product.show(await newConversation(product.user), "<p>Tasks</p>");
      const send = (call: object) =>
        product.user.text(`${widget}/storage`, { scope: "personal", ...call });
      await repeat(keys, 8, (n) => send({ op: "set", key: `task:${n}`, value: VALUE }));

      for (const call of [
        { op: "get", key: "task:7" },
        { op: "set", key: "task:7", value: VALUE },
        { op: "list", prefix: "task:" },
      ]) {
        yield { keys, call: call.op, ...(await product.usualCostOf(() => send(call))) };
      }
    }
  },
} satisfies Benchmark;
