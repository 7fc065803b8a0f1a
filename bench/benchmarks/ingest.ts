import { readFileSync, writeFileSync } from "node:fs";
import { post } from "../../scripts/server/ask.ts";
import { type ScratchService, startScratchService } from "../../scripts/server/scratch.ts";
import { workbook } from "../../scripts/workbook.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { peer } from "../contenders.ts";
import { cpuMs, percentile, round } from "../measure.ts";

/** Local workerd enforces no limit on memory, so V8 is given one: past it, the server dies. */
const HEAP_LIMITS = "--max-old-space-size=80 --max-semi-space-size=4";
const HEADER = ["order", "date", "region", "channel", "product", "units", "price", "discount"];

function orders(count: number): (string | number)[][] {
  const pick = (row: number, ...among: string[]) => among[row % among.length] ?? "";
  return Array.from({ length: count }, (_, row) => [
    `A${100_000 + row}`,
    new Date(Date.UTC(2026, 0, 1 + (row % 365))).toISOString().slice(0, 10),
    pick(row, "North", "South", "East", "West"),
    pick(row, "Online", "Shop", "Wholesale"),
    `Item ${(row * 31) % 400}`,
    1 + (row % 24),
    ((row * 7919) % 100_000) / 100,
    (row % 5) / 20,
  ]);
}

const FORMATS = {
  csv: (count: number) => [HEADER, ...orders(count)].join("\n"),
  json: (count: number) =>
    JSON.stringify(
      orders(count).map((row) => Object.fromEntries(HEADER.map((name, at) => [name, row[at]]))),
    ),
  xlsx: (count: number) => workbook({ Orders: [HEADER, ...orders(count)] }),
};

const CASES = [
  ["csv", 50_000, 7],
  ["csv", 500_000, 3],
  ["json", 50_000, 3],
  ["json", 200_000, 1],
  ["xlsx", 50_000, 3],
  ["xlsx", 500_000, 1],
] as const;

export default {
  description: "uploads of 8 columns, beside the parser alone with plain batched inserts",
  async run() {
    process.env.MINIFLARE_WORKERD_V8_FLAGS = HEAP_LIMITS;
    const durableObjects = { PLAIN: { className: "Plain", useSQLite: true } };
    const service = await startScratchService({
      guests: [{ ...(await peer("plain-ingest")), durableObjects }],
    });
    delete process.env.MINIFLARE_WORKERD_V8_FLAGS;
    try {
      const results: Row[] = [];
      for (const [format, rows, rounds] of CASES) {
        const file = new File([await FORMATS[format](rows)], `orders.${format}`);
        // The plain way holds every row, which only the smaller file leaves room for.
        const hasPeer = format === "csv" && rows === 50_000;
        const [ours, plain]: [Cost[], Cost[]] = [[], []];
        for (let count = 0; count < rounds; count++) {
          const { id } = await (await post(`${service.url}/v1/conversations`, {})).json();
          const form = new FormData();
          form.set("file", file);
          ours.push(await costOf(service, `/v1/conversations/${id}/files`, form, rows));
          if (hasPeer) plain.push(await costOf(service, "/peers/plain-ingest", file, rows));
        }
        const median = (costs: Cost[], figure: keyof Cost) =>
          round(
            percentile(
              costs.map((cost) => cost[figure]),
              50,
            ),
            0,
          );
        results.push({
          format,
          rows,
          MB: round(file.size / 2 ** 20),
          ms: median(ours, "ms"),
          "CPU ms": median(ours, "cpu"),
          "process growth MB": median(ours, "growth"),
          ...(hasPeer && { "plain ms": median(plain, "ms"), "plain CPU ms": median(plain, "cpu") }),
        });
      }
      return results;
    } finally {
      await service.stop();
    }
  },
} satisfies Benchmark;

interface Cost {
  ms: number;
  cpu: number;
  growth: number;
}

async function costOf(
  service: ScratchService,
  path: string,
  body: FormData | File,
  rows: number,
): Promise<Cost> {
  const pid = service.pid();
  const peakMb = () =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
  // Linux then takes what is resident now as the peak.
  writeFileSync(`/proc/${pid}/clear_refs`, "5");
  const before = { ms: performance.now(), cpu: cpuMs(pid), mb: peakMb() };
  const answer = await (await fetch(service.url + path, { method: "POST", body })).json();
  if (answer.tables?.[0].rows !== rows) throw new Error(JSON.stringify(answer));
  return {
    ms: performance.now() - before.ms,
    cpu: cpuMs(pid) - before.cpu,
    growth: peakMb() - before.mb,
  };
}
