import { isDeepStrictEqual } from "node:util";
import type { RawMessageStreamEvent } from "@anthropic-ai/sdk/resources/messages";
import { Body } from "../scripted-model/anthropic/schema.ts";
import { text } from "../scripted-model/reply.ts";
import { newConversation } from "../server/ask.ts";
import type { ScratchService } from "../server/scratch.ts";
import type { RecordedStream } from "./recordings.ts";

const LAST_WORDS = "That is the end of the recording.";

/**
 * Sends a recorded Anthropic stream through a turn, and lists where the product differs from it:
 * in the text that the user sees, and in the finished calls that go back to the model.
 */
export async function checkStream({ events }: RecordedStream, service: ScratchService) {
  const { model } = service;
  model.reset();
  model.enqueue({ events }, [text(LAST_WORDS)], [text(LAST_WORDS)]);
  const conversation = await newConversation(service.url);
  // The second turn shows what was kept, and that the history is still valid.
  for (const message of ["Go.", "Go on."]) await (await conversation.ask(message)).text();

  const [turn] = (await conversation.read()).turns;
  const prose = turn?.parts.map((part) => (part.type === "text" ? part.text : "")).join("") ?? "";
  const calls = Body.parse(model.requests.at(-1))
    .messages.flatMap(({ content }) => content)
    .filter((block) => block.type === "tool_use");
  const recorded = contentOf(events as RawMessageStreamEvent[]);

  const errors = [...model.refusals];
  // The product may put a paragraph break between two blocks.
  const squeeze = (words: string) => words.replaceAll("\n", "");
  if (squeeze(prose.replace(LAST_WORDS, "")) !== squeeze(recorded.prose)) {
    errors.push(`The text differs: ${JSON.stringify(prose.slice(0, 200))}`);
  }
  for (const { name, input } of recorded.calls) {
    if (!calls.some((call) => call.name === name && isDeepStrictEqual(call.input, input))) {
      errors.push(`The call to ${name} is missing or changed.`);
    }
  }
  const ending = turn?.error?.code ?? turn?.status;
  return { errors, chars: recorded.prose.length, calls: recorded.calls.length, ending };
}

function contentOf(events: RawMessageStreamEvent[]) {
  const calls: { name: string; input: unknown }[] = [];
  let prose = "";
  let open: { name: string; json: string } | undefined;
  for (const event of events) {
    if (event.type === "content_block_start") {
      const block = event.content_block;
      open = block.type === "tool_use" ? { name: block.name, json: "" } : undefined;
    } else if (event.type === "content_block_delta") {
      if (event.delta.type === "text_delta") prose += event.delta.text;
      if (event.delta.type === "input_json_delta" && open) open.json += event.delta.partial_json;
    } else if (event.type === "content_block_stop" && open) {
      calls.push({ name: open.name, input: JSON.parse(open.json || "{}") });
    }
  }
  return { prose, calls };
}
