import { createParser } from "eventsource-parser";
import { type Cue, type Question, rawCall, text } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark } from "../benchmark.ts";
import { type Contender, startContenders } from "../contenders.ts";
import { percentile, round, sum } from "../measure.ts";
import { sampleWidgets } from "../widgets.ts";

const PACE = { chars: 12, everyMs: 50 };
const SCRIPT_OR_ELEMENT_END = /<script\b.*?<\/script>|(<\/[^>]+>|\/>)/gis;

/** When each length of a growing text was reached. */
type Timeline = { length: number; at: number }[];

const reached = (timeline: Timeline, length: number) =>
  timeline.find((point) => point.length >= length)?.at ?? Number.NaN;

const argumentsOf = (code: string) => JSON.stringify({ title: "Sample", widget_code: code });

export default {
  description: "bytes, and each finished element's delay, at 12 characters 20 times a second",
  async run({ replies }) {
    const widgets = await sampleWidgets(replies);
    const widgetBytes = sum(widgets.map((code) => Buffer.byteLength(code)));
    await using contenders = await startContenders();
    const { service, vitrine, aiSdk } = contenders;

    /** Streams every widget at once, each in a conversation of its own. */
    async function streamAll(contender: Contender) {
      const turns = widgets.map((code) => ({ code, sent: [] as Timeline }));
      const script = ({ text: index, step }: Question) => {
        const turn = step === 0 && turns[Number(index)];
        return turn ? timedCall(turn.code, turn.sent) : [text("Finished.")];
      };
      service.model.enqueue(...turns.flatMap(() => [script, script]));
      const asks = await Promise.all(turns.map(contender));
      return Promise.all(
        turns.map(async (turn, index) => ({
          ...turn,
          ...(await receive(await asks[index]?.(String(index)))),
        })),
      );
    }

    const ours = await streamAll(vitrine);
    const theirs = await streamAll(aiSdk);
    const delays = ours.flatMap(({ code, sent, received }) =>
      elementEnds(code).map((end) => {
        const written = argumentsOf(code.slice(0, end)).length - '"}'.length;
        return reached(received, end) - reached(sent, written);
      }),
    );
    if (delays.some(Number.isNaN)) throw new Error("An element never arrived.");
    const ratio = (turns: typeof ours) => round(sum(turns.map((t) => t.bytes)) / widgetBytes, 2);
    return [
      {
        widgets: widgets.length,
        "widget bytes": widgetBytes,
        "Vitrine ×": ratio(ours),
        "AI SDK ×": ratio(theirs),
        elements: delays.length,
        "delay p50 ms": round(percentile(delays, 50)),
        "p99 ms": round(percentile(delays, 99)),
        "max ms": round(percentile(delays, 100)),
      },
    ];
  },
} satisfies Benchmark;

/** A paced call that notes when each of its pieces has left the model. */
function timedCall(code: string, sent: Timeline) {
  const chunks = [...argumentsOf(code).matchAll(new RegExp(`.{1,${PACE.chars}}`, "gsu"))];
  const pieces = chunks.flatMap(({ 0: chunk, index }) => {
    const until = async () => sent.push({ length: index + chunk.length, at: performance.now() });
    return [chunk, { type: "wait", until } satisfies Cue];
  });
  return { blocks: [rawCall("show_widget", ...pieces)], pace: PACE };
}

async function receive(response?: Response) {
  const received: Timeline = [];
  const decoder = new TextDecoder();
  let length = 0;
  let bytes = 0;
  const parser = createParser({
    onEvent({ event, data }) {
      if (event !== "widget_delta") return;
      length += JSON.parse(data).code.length;
      received.push({ length, at: performance.now() });
    },
  });
  for await (const chunk of response?.body ?? []) {
    bytes += chunk.length;
    parser.feed(decoder.decode(chunk, { stream: true }));
  }
  return { received, bytes };
}

/** Where each element that can be painted ends. */
function elementEnds(code: string): number[] {
  const matches = [...code.matchAll(SCRIPT_OR_ELEMENT_END)];
  return matches.flatMap(({ 1: tag, index }) => (tag ? index + tag.length : []));
}
