import type { ContentBlock, RawMessageStreamEvent } from "@anthropic-ai/sdk/resources/messages";
import type { ChatCompletionChunk } from "openai/resources/chat/completions";
import { Body as AnthropicBody } from "../scripted-model/anthropic/schema.ts";
import { Body as OpenAiBody } from "../scripted-model/openai/schema.ts";
import type { ScratchOptions } from "../server/scratch.ts";

export const FENCED_MODEL = "fenced";
const OPENAI_MODEL = "openai-compatible";

/** A service that can be given a recording of any kind. */
export const REPLAY_SERVICE: ScratchOptions = {
  model: { api: "both" },
  vars: {
    MODELS: `claude-sonnet-5-6,${OPENAI_MODEL},${FENCED_MODEL}`,
    MODEL_TABLE: JSON.stringify({ [FENCED_MODEL]: { transport: "fence" } }),
  },
  onLog() {},
};

/** What a model said. Reasoning is compared only where it is plain text. */
interface Content {
  prose: string;
  reasoning?: string;
  calls: { name: string; input: unknown }[];
  /** The blocks of the API's own searches and fetches. */
  lookups?: object[];
}

/** Reads an API's streams and requests in the plainest way, apart from the product's adapters. */
interface Format {
  model?: string;
  recorded(events: object[]): Content;
  sentBack(request: unknown): Omit<Content, "prose">;
}

export const formatOf = (events: object[]): Format =>
  events.some((event) => "choices" in event) ? OPENAI : ANTHROPIC;

const isLookup = ({ type }: { type: string }) => /^(server_tool_use|web_\w+_result)$/.test(type);

/** The blocks that ended, each with the input that streamed into it. */
function* finishedBlocks(events: RawMessageStreamEvent[]): Generator<ContentBlock> {
  let open: ContentBlock | undefined;
  let json = "";
  for (const event of events) {
    if (event.type === "content_block_start") {
      open = event.content_block;
      json = "";
    } else if (event.type === "content_block_delta" && "partial_json" in event.delta) {
      json += event.delta.partial_json;
    } else if (event.type === "content_block_stop" && open) {
      yield { ...open, ...(json && { input: JSON.parse(json) }) };
    }
  }
}

const ANTHROPIC: Format = {
  recorded(events: RawMessageStreamEvent[]) {
    const blocks = [...finishedBlocks(events)];
    const deltas = events.flatMap((event) =>
      event.type === "content_block_delta" ? event.delta : [],
    );
    return {
      prose: deltas.map((delta) => (delta.type === "text_delta" ? delta.text : "")).join(""),
      calls: blocks.filter((block) => block.type === "tool_use"),
      lookups: blocks.filter(isLookup),
    };
  },
  sentBack(request) {
    const blocks = AnthropicBody.parse(request).messages.flatMap(({ content }) => content);
    return {
      calls: blocks.filter((block) => block.type === "tool_use"),
      lookups: blocks.filter(isLookup),
    };
  },
};

const OPENAI: Format = {
  model: OPENAI_MODEL,
  recorded(events: ChatCompletionChunk[]) {
    const calls: { name: string; json: string }[] = [];
    let [prose, reasoning] = ["", ""];
    for (const { delta } of events.flatMap(({ choices }) => choices)) {
      prose += delta.content ?? "";
      reasoning += (delta as { reasoning_content?: string }).reasoning_content ?? "";
      for (const { function: fragment } of delta.tool_calls ?? []) {
        if (fragment?.name) calls.push({ name: fragment.name, json: "" });
        const call = calls.at(-1);
        if (call) call.json += fragment?.arguments ?? "";
      }
    }
    return {
      prose,
      reasoning,
      calls: calls.map(({ name, json }) => ({ name, input: JSON.parse(json || "{}") })),
    };
  },
  sentBack(request) {
    const said = OpenAiBody.parse(request).messages.find((message) => message.role === "assistant");
    return {
      reasoning: said?.reasoning_content ?? "",
      calls: (said?.tool_calls ?? []).map(({ function: call }) => ({
        name: call.name,
        input: JSON.parse(call.arguments),
      })),
    };
  },
};
