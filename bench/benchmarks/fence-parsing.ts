import { ReadableStream } from "node:stream/web";
import { isDeepStrictEqual } from "node:util";
import { FenceScanner } from "../../src/agent/providers/fence/scanner.ts";
import { InputDecoder } from "../../src/agent/streaming/input-decoder.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { percentile, round } from "../measure.ts";
import { widgetOf } from "../widgets.ts";

const SIZES_KB = [5, 20, 50];
const RUNS = 5;
const WARM_UPS = 10;

/** A way to put a call into text, and to read it back as it streams. */
interface Notation {
  write(input: object): string;
  read(chunks: string[]): Promise<unknown>;
}

const fences: Notation = {
  write: (input) => `\`\`\`show-widget\n${JSON.stringify(input)}\n\`\`\``,
  async read(chunks) {
    const scanner = new FenceScanner(["show_widget"], () => "call");
    const decoder = new InputDecoder({});
    for await (const chunk of ReadableStream.from(chunks)) {
      for (const event of scanner.push(chunk)) {
        if (event.type === "call_delta") decoder.push(event.json);
      }
    }
    const decoded = decoder.finish();
    return "input" in decoded && decoded.input;
  },
};

async function medianCpuMs({ write, read }: Notation, input: object): Promise<number> {
  const chunks = write(input).match(/.{1,12}/gs) ?? [];
  const runs = [];
  while (runs.length < WARM_UPS + RUNS) {
    const before = process.cpuUsage();
    const output = await read(chunks);
    const { user, system } = process.cpuUsage(before);
    if (!isDeepStrictEqual(output, input)) throw new Error("The call was not read back.");
    runs.push((user + system) / 1000);
  }
  return percentile(runs.slice(WARM_UPS), 50);
}

export default {
  description: `Node's CPU to read one call out of text, in 12-character chunks (median of ${RUNS})`,
  async run() {
    const peer: Notation = (await import(import.meta.resolve("../peers/tool-parser.ts"))).default;
    const rows: Row[] = [];
    for (const KB of SIZES_KB) {
      const input = { title: "Regions", widget_code: widgetOf(KB * 1000) };
      const [ours, theirs] = [await medianCpuMs(fences, input), await medianCpuMs(peer, input)];
      rows.push({
        KB,
        "Vitrine ms": round(ours),
        "@ai-sdk-tool/parser ms": round(theirs),
        ratio: round(theirs / ours),
      });
    }
    return rows;
  },
} satisfies Benchmark;
