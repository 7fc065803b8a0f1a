import { randomUUID } from "node:crypto";
import { type Beat, tokensIn } from "../perform.ts";
import type { Block } from "../reply.ts";
import type { Usage } from "./cache.ts";
import { sign } from "./prompt.ts";
import type { Body } from "./schema.ts";

export type Event = { type: string; [field: string]: unknown };

const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll("-", "").slice(0, 24)}`;

/** Puts a performance into the events of the Messages API, counting its output in `usage`. */
export async function* toEvents(
  beats: AsyncIterable<Beat>,
  { body, usage, binding }: { body: Body; usage: Usage; binding: string },
): AsyncGenerator<Event> {
  const showsThinking = body.thinking?.display === "summarized";
  let index = -1;
  let written = 0;
  let held = "";
  const delta = (delta: object): Event => ({ type: "content_block_delta", index, delta });

  function* write({ type }: Block, text: string): Generator<Event> {
    if (type === "text") yield delta({ type: "text_delta", text });
    else if (type === "call") yield delta({ type: "input_json_delta", partial_json: text });
    else if (showsThinking) {
      held += text;
      yield delta({ type: "thinking_delta", thinking: text });
    }
  }

  function* close({ type }: Block): Generator<Event> {
    if (type === "thinking") {
      binding = sign(binding, held);
      yield delta({ type: "signature_delta", signature: binding });
    }
    held = "";
    yield { type: "content_block_stop", index };
  }

  yield {
    type: "message_start",
    message: {
      id: newId("msg"),
      type: "message",
      role: "assistant",
      model: body.model,
      content: [],
      stop_reason: null,
      stop_sequence: null,
      usage: { ...usage, output_tokens: 1 },
    },
  };
  yield { type: "ping" };
  for await (const beat of beats) {
    switch (beat.type) {
      case "start":
        yield { type: "content_block_start", index: ++index, content_block: opening(beat.block) };
        if (beat.block.type === "call") yield* write(beat.block, "");
        break;
      case "delta":
        written += beat.text.length;
        usage.output_tokens = tokensIn(written);
        yield* write(beat.block, beat.text);
        break;
      case "end":
        yield* close(beat.block);
        break;
      case "error":
        yield { type: "error", error: { type: beat.kind, message: `A scripted ${beat.kind}` } };
        break;
      case "stop":
        if (beat.reason === "max_tokens" && written > 0) usage.output_tokens = body.max_tokens;
        yield {
          type: "message_delta",
          delta: { stop_reason: beat.reason, stop_sequence: null },
          usage,
        };
        yield { type: "message_stop" };
    }
  }
}

function opening(block: Block): object {
  switch (block.type) {
    case "text":
      return { type: "text", text: "" };
    case "thinking":
      return { type: "thinking", thinking: "", signature: "" };
    case "call":
      return { type: "tool_use", id: block.id ?? newId("toolu"), name: block.name, input: {} };
  }
}
