import { equal } from "node:assert/strict";
import type { Benchmark } from "../benchmark.ts";
import type { Client } from "../client.ts";
import { repeat } from "../measure.ts";
import { newConversation, startProduct } from "../product.ts";

/** A local workerd keeps files open for every object, so it is restarted after so many. */
const BATCH = 1000;

async function countAll(user: Client, cursor?: string): Promise<number> {
  const page = await user.json(`/v1/conversations${cursor ? `?cursor=${cursor}` : ""}`);
  return page.conversations.length + (page.next ? await countAll(user, page.next) : 0);
}

export default {
  description: "ms to list a user's conversations",
  async *run() {
    await using product = await startProduct();
    const { user, usualCostOf } = product;
    let made = 0;
    for (const conversations of [1000, 10_000]) {
      for (; made < conversations; made += BATCH) {
        await repeat(BATCH, 16, () => newConversation(user));
        await product.restart();
      }
      const all = await usualCostOf(async () => equal(await countAll(user), conversations));
      const first = await usualCostOf(() => user.text("/v1/conversations"));
      yield { conversations, "first page": first.ms, "every page": all.ms };
    }
  },
} satisfies Benchmark;
