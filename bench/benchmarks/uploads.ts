import { equal } from "node:assert/strict";
import { freePort } from "../../scripts/server/port.ts";
import type { ScratchOptions } from "../../scripts/server/scratch.ts";
import { inspectIsolates } from "../../scripts/soak/inspector.ts";
import { workbook } from "../../scripts/workbook.ts";
import type { Benchmark } from "../benchmark.ts";
import { type Client, clientOf } from "../client.ts";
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
    const guests = [await guest("plain-ingest", { PLAIN: "Plain" })];
    await using product = await startCapped({ guests });

    for (const [format, rows] of CASES) {
      const file = new File([await FORMATS[format](rows)], `orders.${format}`);
      const about = { format, rows, MB: file.size / 2 ** 20 };
      const costOf = (client: Client, path: string) =>
        product.costOf(async () => equal(await client.upload(path, file), rows));
      const ours = await medians(async () =>
        costOf(product.user, await newConversation(product.user)),
      );
      yield { ...about, ...ours, ...(await memoryFor(file)) };
      // The plain way holds every row, which only the smaller file leaves room for.
      if (format !== "csv" || rows > 50_000) continue;
      const theirs = await medians(() => costOf(clientOf(originOf(product, "plain-ingest")), ""));
      yield { ...about, format: "csv, the plain way", ...theirs };
    }
  },
} satisfies Benchmark;

async function startCapped(options: ScratchOptions): Promise<Product> {
  process.env.MINIFLARE_WORKERD_V8_FLAGS = HEAP_LIMITS;
  return startProduct(options).finally(() => delete process.env.MINIFLARE_WORKERD_V8_FLAGS);
}

/** The app's heap and buffers, garbage included, read at each pause while a new server takes a file. */
async function memoryFor(file: File) {
  const inspectorPort = await freePort(0);
  await using product = await startCapped({ inspectorPort });
  using isolates = await inspectIsolates(inspectorPort);
  const conversation = await newConversation(product.user);
  const readings: number[] = [];
  let isUploading = true;
  const upload = product.user.upload(conversation, file).finally(() => (isUploading = false));
  while (isUploading) readings.push(await isolates.heapBytes(AbortSignal.timeout(60_000)));
  await upload;
  return { "isolate's peak MB": Math.max(...readings) / 2 ** 20, readings: readings.length };
}
