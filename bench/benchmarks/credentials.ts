import { startScratchService } from "../../scripts/server/scratch.ts";
import type { Benchmark } from "../benchmark.ts";
import { cpuMs, percentile, round } from "../measure.ts";

const ROUNDS = 7;
const REQUESTS = 300;

export default {
  description: "the server's CPU for GET /v1/session, by the credential that it checks",
  async run() {
    const service = await startScratchService();
    const post = async (path: string, body: object, headers = {}) => {
      const response = await fetch(`${service.url}${path}`, {
        method: "POST",
        headers: { "Content-Type": "application/json", ...headers },
        body: JSON.stringify(body),
      });
      return (await response.json()) as Record<string, string>;
    };

    async function cpuPerRequest(headers: Record<string, string>): Promise<number> {
      const before = cpuMs(service.pid());
      for (let count = 0; count < REQUESTS; count++) {
        const response = await fetch(`${service.url}/v1/session`, { headers });
        const body = await response.text();
        if (!response.ok) throw new Error(body);
      }
      return (cpuMs(service.pid()) - before) / REQUESTS;
    }

    try {
      const { apiKey } = await post("/v1/tenant/keys", {});
      const key = { Authorization: `Bearer ${apiKey}` };
      const { token } = await post("/v1/tokens", { user: "ada" }, key);
      // The local user takes the same way through the same server, with nothing to check.
      const cases = Object.entries<Record<string, string>>({
        none: {},
        "user token": { Authorization: `Bearer ${token}` },
        "API key": key,
      }).map(([credential, headers]) => ({ credential, headers, samples: [] as number[] }));
      for (let count = 0; count < ROUNDS; count++) {
        for (const { headers, samples } of cases) samples.push(await cpuPerRequest(headers));
      }
      const baseline = percentile(cases[0]?.samples ?? [], 50);
      return cases.map(({ credential, samples }) => ({
        credential,
        "CPU ms": round(percentile(samples, 50), 3),
        "added ms": round(percentile(samples, 50) - baseline, 3),
      }));
    } finally {
      await service.stop();
    }
  },
} satisfies Benchmark;
