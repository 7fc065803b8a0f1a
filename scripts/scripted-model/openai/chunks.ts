import { randomUUID } from "node:crypto";
import type { Usage } from "../anthropic/cache.ts";
import { type Beat, tokensIn } from "../perform.ts";
import type { Body } from "./schema.ts";

export const DONE = "[DONE]";

const FINISH_REASONS: Record<string, string> = {
  tool_use: "tool_calls",
  max_tokens: "length",
  refusal: "content_filter",
};

/** Puts a performance into Chat Completions chunks, counting its output in `usage`. */
export async function* toChunks(
  beats: AsyncIterable<Beat>,
  { body, usage }: { body: Body; usage: Usage },
  reasoningBehind: Map<string, string>,
): AsyncGenerator<object | typeof DONE> {
  const envelope = { id: randomUUID(), object: "chat.completion.chunk", model: body.model };
  const chunk = (delta: object, finish_reason: string | null = null) => ({
    ...envelope,
    choices: [{ index: 0, delta, finish_reason }],
  });
  let index = -1;
  let written = 0;
  let reasoning = "";

  yield chunk({ role: "assistant", content: "" });
  for await (const beat of beats) {
    if (beat.type === "start" && beat.block.type === "call") {
      const { name, id = `call_${randomUUID().slice(0, 23)}` } = beat.block;
      reasoningBehind.set(id, reasoning);
      const call = { index: ++index, id, type: "function", function: { name, arguments: "" } };
      yield chunk({ tool_calls: [call] });
    } else if (beat.type === "delta") {
      const { block, text } = beat;
      written += text.length;
      usage.output_tokens = tokensIn(written);
      if (block.type === "call")
        yield chunk({ tool_calls: [{ index, function: { arguments: text } }] });
      else if (block.type === "text") yield chunk({ content: text });
      else {
        reasoning += text;
        yield chunk({ reasoning_content: text });
      }
    } else if (beat.type === "error") {
      yield { error: { type: beat.kind, message: `A scripted ${beat.kind}` } };
    } else if (beat.type === "stop") {
      yield chunk({}, FINISH_REASONS[beat.reason] ?? "stop");
      const counts = { prompt_tokens: usage.input_tokens, completion_tokens: usage.output_tokens };
      if (body.stream_options?.include_usage) yield { ...envelope, choices: [], usage: counts };
      yield DONE;
    }
  }
}
