import { startScratchService } from "../../scripts/server/scratch.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { peer } from "../contenders.ts";
import { clientOf, newLink } from "../links.ts";
import { cpuMs, round } from "../measure.ts";

const AT_ONCE = 32;
const VIEWS = 10_000;

async function repeat(times: number, work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  let left = times;
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      while (left-- > 0) await work();
    }),
  );
  return (performance.now() - began) / 1000;
}

export default {
  description: "views of a link that uses no state: their rate, R2 reads and object calls",
  async run() {
    const counted = {
      ...(await peer("counted")),
      routes: ["*.counted.localhost/*"],
      r2Buckets: { WIDGETS: "vitrine-widgets" },
    };
    const service = await startScratchService({ guests: [await peer("hono"), counted] });
    await using _ = { [Symbol.asyncDispose]: service.stop };
    await using client = clientOf(service, AT_ONCE);
    const { url } = await newLink(service, "<p>A widget that keeps nothing.</p>".repeat(150));
    const documentOf = async (link: string) => JSON.parse(await client.send(`${link}/widget`)).url;
    const rows: Row[] = [];

    const targets = {
      "bare Hono route": async () => `${service.url}/peers/hono`,
      page: async () => url,
      "widget document": () => documentOf(url),
    };
    for (const [what, address] of Object.entries(targets)) {
      const target = await address();
      await repeat(VIEWS / 10, () => client.send(target));
      const cpuBefore = cpuMs(service.pid());
      const seconds = await repeat(VIEWS, () => client.send(target));
      const cpuMsEach = round((cpuMs(service.pid()) - cpuBefore) / VIEWS, 2);
      rows.push({ what, times: VIEWS, perSecond: round(VIEWS / seconds, 0), cpuMsEach });
    }

    const link = url.replace("localhost", "app.counted.localhost");
    for (const times of [VIEWS / 10, VIEWS]) {
      const seconds = await repeat(times, async () => {
        const [, widget = ""] =
          /(http:\/\/[^/]+\/w\/.*?)&quot;/.exec(await client.send(link)) ?? [];
        await client.send(widget.replaceAll("&amp;", "&"));
      });
      const counts = JSON.parse(await client.send(new URL("/counts", link).href));
      rows.push({ what: "page and document, counted", times, seconds: round(seconds), ...counts });
    }
    return rows;
  },
} satisfies Benchmark;
