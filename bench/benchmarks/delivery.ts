import { createParser } from "eventsource-parser";
import {
  type Cue,
  type Question,
  type Reply,
  rawCall,
  text,
} from "../../scripts/scripted-model/reply.ts";
import type { Benchmark } from "../benchmark.ts";
import { type Contender, type Name, startContenders } from "../contenders.ts";
import { percentile, sum } from "../measure.ts";
import { PACED } from "../turn-cost.ts";
import { sampleWidgets } from "../widgets.ts";

const PEERS = ["AG-UI", "AI SDK", "AIChatAgent"] as const;
const SCRIPT_OR_ELEMENT_END = /<script\b.*?<\/script>|(<\/[^>]+>|\/>)/gis;

/** When each length of a growing text was reached. */
type Timeline = { length: number; at: number }[];

const reached = (timeline: Timeline, length: number) =>
  timeline.find((point) => point.length >= length)?.at ?? Number.NaN;

const argumentsOf = (code: string) => JSON.stringify({ title: "Sample", widget_code: code });

export default {
  description: "bytes sent over the widgets' own, and each finished element's delay, when paced",
  async *run({ replies }) {
    const widgets = await sampleWidgets(replies);
    const widgetBytes = sum(widgets.map((code) => Buffer.byteLength(code)));
    await using arena = await startContenders();
    const calls = new Map<string, Reply>();
    const script = ({ text: id, step }: Question) =>
      (step === 0 && calls.get(id)) || [text("Finished.")];

    async function stream(name: Name, code: string) {
      const [id, sent] = [crypto.randomUUID(), [] as Timeline];
      calls.set(id, timedCall(code, sent));
      arena.model.enqueue(script, script);
      return { code, sent, ...(await receive(arena.contenders[name], id)) };
    }
    const streamAll = (name: Name) => Promise.all(widgets.map((code) => stream(name, code)));
    const overheadOf = (turns: { bytes: number }[]) =>
      sum(turns.map(({ bytes }) => bytes)) / widgetBytes;

    const ours = await streamAll("Vitrine");
    const delays = ours.flatMap(({ code, sent, received }) =>
      elementEnds(code).map((end) => {
        const written = argumentsOf(code.slice(0, end)).length - '"}'.length;
        return reached(received, end) - reached(sent, written);
      }),
    );
    if (delays.some(Number.isNaN)) throw new Error("An element never arrived.");
    const peers = PEERS.map(async (name) => [name, overheadOf(await streamAll(name))]);
    yield {
      widgets: widgets.length,
      bytes: widgetBytes,
      Vitrine: overheadOf(ours),
      ...Object.fromEntries(await Promise.all(peers)),
      elements: delays.length,
      "p50 delay ms": percentile(delays, 50),
      "longest ms": percentile(delays, 100),
    };
  },
} satisfies Benchmark;

/** A paced call that notes when each of its pieces has left the model. */
function timedCall(code: string, sent: Timeline) {
  const chunks = [...argumentsOf(code).matchAll(new RegExp(`.{1,${PACED.chars}}`, "gsu"))];
  const pieces = chunks.flatMap(({ 0: chunk, index }) => {
    const until = async () => sent.push({ length: index + chunk.length, at: performance.now() });
    return [chunk, { type: "wait", until } satisfies Cue];
  });
  return { blocks: [rawCall("show_widget", ...pieces)], pace: PACED };
}

async function receive(contender: Contender, text: string) {
  const received: Timeline = [];
  let length = 0;
  let bytes = 0;
  const parser = createParser({
    onEvent({ event, data }) {
      if (event !== "widget_delta") return;
      length += JSON.parse(data).code.length;
      received.push({ length, at: performance.now() });
    },
  });
  const ask = await contender();
  await ask(text, (chunk) => {
    bytes += Buffer.byteLength(chunk);
    parser.feed(chunk);
  });
  return { received, bytes };
}

/** Where each element that can be painted ends. */
function elementEnds(code: string): number[] {
  const matches = [...code.matchAll(SCRIPT_OR_ELEMENT_END)];
  return matches.flatMap(({ 1: tag, index }) => (tag ? index + tag.length : []));
}
