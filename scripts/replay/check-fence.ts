import { isDeepStrictEqual } from "node:util";
import { EventSourceParserStream } from "eventsource-parser/stream";
import * as fc from "fast-check";
import { text } from "../scripted-model/reply.ts";
import { newConversation } from "../server/ask.ts";
import type { ScratchService } from "../server/scratch.ts";
import { FENCED_MODEL } from "./formats.ts";
import { partsOf, type RecordedReply } from "./recordings.ts";

/** One run for each, with chunks of a random size up to it. */
const LONGEST_CHUNKS = [4, 24, 300, 8000];

/** Streams a reply, untouched, through the fence transport: the events must give exactly its parts. */
export async function checkFence({ prompt, written }: RecordedReply, service: ScratchService) {
  const expected = partsOf(written).map((part) =>
    typeof part === "string" ? part : { title: part.title, code: part.widget_code },
  );
  const errors: string[] = [];
  for (const longest of LONGEST_CHUNKS) {
    service.model.reset();
    const blocks = [text(...(await chunksOf(written, longest)))];
    // The empty reply declines any repair that is asked for.
    service.model.enqueue({ blocks, pace: { chars: longest, everyMs: 0 } }, []);
    const conversation = await newConversation(service.url, FENCED_MODEL);
    if (!isDeepStrictEqual(await shownBy(await conversation.ask(prompt)), expected)) {
      errors.push(`In chunks of up to ${longest} characters, the fence transport changed it.`);
    }
    errors.push(...service.model.refusals);
  }
  return { errors, runs: LONGEST_CHUNKS.length };
}

async function chunksOf(written: string, longest: number): Promise<string[]> {
  const chars = [...written];
  const sizes = await fc.sample(fc.noBias(fc.integer({ min: 1, max: longest })), {
    seed: chars.length,
    numRuns: chars.length,
  });
  let at = 0;
  return sizes.map((size) => {
    at += size;
    return chars.slice(at - size, at).join("");
  });
}

async function shownBy({ body }: Response): Promise<(string | { title: string; code: string })[]> {
  const shown: (string | { title: string; code: string })[] = [];
  let code = "";
  const events = body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());
  for await (const { event, data: json } of events ?? []) {
    const data = JSON.parse(json);
    if (event === "text")
      shown.push((typeof shown.at(-1) === "string" ? shown.pop() : "") + data.text);
    else if (event === "widget_start") code = "";
    else if (event === "widget_delta") code += data.code;
    else if (event === "widget_end") shown.push({ title: data.title, code });
  }
  return shown;
}
