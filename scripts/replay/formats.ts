import type { RawMessageStreamEvent } from "@anthropic-ai/sdk/resources/messages";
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

function lookupsIn(events: RawMessageStreamEvent[]): object[] {
  return events.flatMap((start) => {
    if (start.type !== "content_block_start" || !isLookup(start.content_block)) return [];
    const json = events
      .filter((event) => event.type === "content_block_delta")
      .map(({ index, delta }) =>
        index === start.index && "partial_json" in delta ? delta.partial_json : "",
      )
      .join("");
    return { ...start.content_block, ...(json && { input: JSON.parse(json) }) };
  });
}

const ANTHROPIC: Format = {
  recorded(events) {
    const calls: Content["calls"] = [];
    let prose = "";
    let open: { name: string; json: string } | undefined;
    for (const event of events as RawMessageStreamEvent[]) {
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
    return { prose, calls, lookups: lookupsIn(events as RawMessageStreamEvent[]) };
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
  recorded(events) {
    const calls: { name: string; json: string }[] = [];
    let [prose, reasoning] = ["", ""];
    for (const { delta } of (events as ChatCompletionChunk[]).flatMap(({ choices }) => choices)) {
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
