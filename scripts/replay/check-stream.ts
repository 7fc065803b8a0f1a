import { isDeepStrictEqual } from "node:util";
import { text } from "../scripted-model/reply.ts";
import { newConversation } from "../server/ask.ts";
import type { ScratchService } from "../server/scratch.ts";
import { formatOf } from "./formats.ts";
import type { RecordedStream } from "./recordings.ts";

const LAST_WORDS = "That is the end of the recording.";

/**
 * Sends a recorded stream through a turn, and lists where the product differs from it:
 * in the text that the user sees, and in the finished calls that go back to the model.
 */
export async function checkStream({ events }: RecordedStream, service: ScratchService) {
  const { model } = service;
  model.reset();
  model.enqueue({ events }, [text(LAST_WORDS)], [text(LAST_WORDS)]);
  const format = formatOf(events);
  const conversation = await newConversation(service.url, format.model);
  // The second turn shows what was kept, and that the history is still valid.
  for (const message of ["Go.", "Go on."]) await (await conversation.ask(message)).text();

  const [turn] = (await conversation.read()).turns;
  const prose = turn?.parts.map((part) => (part.type === "text" ? part.text : "")).join("") ?? "";
  const { calls, reasoning, lookups } = format.sentBack(model.requests.at(-1));
  const recorded = format.recorded(events);

  const errors = [...model.refusals];
  // The product may put a paragraph break between two blocks.
  const squeeze = (words: string) => words.replaceAll("\n", "");
  if (squeeze(prose.replace(LAST_WORDS, "")) !== squeeze(recorded.prose)) {
    errors.push(`The text differs: ${JSON.stringify(prose.slice(0, 200))}`);
  }
  if (reasoning !== recorded.reasoning) errors.push("The reasoning did not go back as it came.");
  if (!isDeepStrictEqual(lookups, recorded.lookups))
    errors.push("A lookup did not go back as it came.");
  for (const { name, input } of recorded.calls) {
    if (!calls.some((call) => call.name === name && isDeepStrictEqual(call.input, input))) {
      errors.push(`The call to ${name} is missing or changed.`);
    }
  }
  const ending = turn?.error?.code ?? turn?.status;
  return { errors, chars: recorded.prose.length, calls: recorded.calls.length, ending };
}
