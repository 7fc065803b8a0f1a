import { ReadableStream } from "node:stream/web";
import { isDeepStrictEqual } from "node:util";
import { FenceScanner } from "../../src/agent/providers/fence/scanner.ts";
import { InputDecoder } from "../../src/agent/streaming/input-decoder.ts";
import type { Benchmark } from "../benchmark.ts";
import { medians } from "../measure.ts";
import { widgetOf } from "../widgets.ts";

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

async function cpuMsToRead({ write, read }: Notation, input: object): Promise<number> {
  const chunks = write(input).match(/.{1,12}/gs) ?? [];
  const { ms } = await medians(async () => {
    const before = process.cpuUsage();
    const output = await read(chunks);
    const { user, system } = process.cpuUsage(before);
    if (!isDeepStrictEqual(output, input)) throw new Error("The call was not read back.");
    return { ms: (user + system) / 1000 };
  });
  return ms;
}

export default {
  description: "Node's CPU ms to read one call out of text, in 12-character chunks",
  async *run() {
    const peer: Notation = (await import(import.meta.resolve("../peers/tool-parser.ts"))).default;
    for (const KB of [5, 50]) {
      const input = { title: "Regions", widget_code: widgetOf(KB * 1000) };
      const [ours, theirs] = [await cpuMsToRead(fences, input), await cpuMsToRead(peer, input)];
      yield { KB, Vitrine: ours, "@ai-sdk-tool/parser": theirs, "×": theirs / ours };
    }
  },
} satisfies Benchmark;
