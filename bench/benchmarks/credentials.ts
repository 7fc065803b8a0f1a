import type { Benchmark } from "../benchmark.ts";
import { clientOf } from "../client.ts";
import { repeat } from "../measure.ts";
import { startProduct } from "../product.ts";

const REQUESTS = 200;

export default {
  description: "workerd's CPU for a request, by the credential that it checks",
  async *run() {
    await using product = await startProduct();
    const requests = {
      "GET /health, with none": () => clientOf(product.url).text("/health"),
      "GET /v1/session, with a user token": () => product.user.text("/v1/session"),
      "GET /v1/session, with an API key": () => product.admin.text("/v1/session"),
    };
    for (const [request, send] of Object.entries(requests)) {
      const cost = await product.usualCostOf(() => repeat(REQUESTS, 1, send));
      yield { request, "CPU ms": cost["CPU ms"] / REQUESTS };
    }
  },
} satisfies Benchmark;
