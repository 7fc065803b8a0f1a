import { type StreamedReply, text } from "../scripts/scripted-model/reply.ts";
import type { Row } from "./benchmark.ts";
import type { Contender, startContenders } from "./contenders.ts";
import { cpuMs, percentile, round } from "./measure.ts";

export const RUNS = 5;
const LAST_WORDS = "Finished.";

interface Trial {
  reply: StreamedReply;
  warmUp: StreamedReply;
  /** Whether a response holds all that the reply showed. */
  isWhole(body: string): boolean;
}

/** The median CPU and bytes of one turn, for Vitrine and for the AI SDK. */
export async function compareTurns(
  { service, vitrine, aiSdk }: Awaited<ReturnType<typeof startContenders>>,
  trial: Trial,
): Promise<Row> {
  async function turn(contender: Contender, reply: StreamedReply) {
    service.model.enqueue(reply, [text(LAST_WORDS)]);
    const ask = await contender();
    const before = cpuMs(service.pid());
    const body = await (await ask("Show the regions.")).text();
    return { cpu: cpuMs(service.pid()) - before, body };
  }

  async function median(contender: Contender) {
    await turn(contender, trial.warmUp);
    const runs = [];
    while (runs.length < RUNS) runs.push(await turn(contender, trial.reply));
    const broken = runs.find(({ body }) => !trial.isWhole(body) || !body.includes(LAST_WORDS));
    if (broken) throw new Error(`The turn did not finish: ${broken.body.slice(-500)}`);
    const of = (values: number[]) => percentile(values, 50);
    return {
      cpu: of(runs.map(({ cpu }) => cpu)),
      bytes: of(runs.map(({ body }) => Buffer.byteLength(body))),
    };
  }

  const ours = await median(vitrine);
  const theirs = await median(aiSdk);
  return {
    "Vitrine ms": round(ours.cpu),
    "AI SDK ms": round(theirs.cpu),
    "CPU ratio": round(theirs.cpu / ours.cpu),
    "Vitrine bytes": ours.bytes,
    "AI SDK bytes": theirs.bytes,
    "bytes ratio": round(theirs.bytes / ours.bytes),
  };
}
