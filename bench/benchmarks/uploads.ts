import { equal } from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { workbook } from "../../scripts/workbook.ts";
import type { Benchmark } from "../benchmark.ts";
import { clientOf } from "../client.ts";
import { guest, originOf } from "../guest.ts";
import { medians } from "../measure.ts";
import { newConversation, type Product, startProduct } from "../product.ts";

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
  ["csv", 50_000],
  ["csv", 500_000],
  ["json", 20_000],
  ["json", 200_000],
  ["xlsx", 50_000],
  ["xlsx", 500_000],
] as const;

export default {
  description: "uploads of 8 columns, beside the parser alone with plain batched inserts",
  async *run() {
    process.env.MINIFLARE_WORKERD_V8_FLAGS = HEAP_LIMITS;
    const guests = [await guest("plain-ingest", { PLAIN: "Plain" })];
    await using product = await startProduct({ guests });
    delete process.env.MINIFLARE_WORKERD_V8_FLAGS;

    for (const [format, rows] of CASES) {
      const file = new File([await FORMATS[format](rows)], `orders.${format}`);
      const about = { format, rows, MB: file.size / 2 ** 20 };
      const ours = await medians(async () => {
        const conversation = await newConversation(product.user);
        return costOf(product, rows, () => product.user.upload(conversation, file));
      });
      yield { ...about, ...ours };
      // The plain way holds every row, which only the smaller file leaves room for.
      if (format !== "csv" || rows > 50_000) continue;
      const plain = clientOf(originOf(product, "plain-ingest"));
      const theirs = await medians(() => costOf(product, rows, () => plain.upload("", file)));
      yield { ...about, format: "csv, the plain way", ...theirs };
    }
  },
} satisfies Benchmark;

async function costOf(product: Product, rows: number, upload: () => Promise<number>) {
  const folder = `/proc/${product.pid()}`;
  const peakMb = () =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`${folder}/status`, "utf8"))?.[1]) / 1024;
  // Linux then takes what is resident now as the peak.
  writeFileSync(`${folder}/clear_refs`, "5");
  const before = peakMb();
  const cost = await product.costOf(async () => equal(await upload(), rows));
  return { ...cost, "process growth MB": peakMb() - before };
}
