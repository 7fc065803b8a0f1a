import type OpenAI from "openai";
import type { Model } from "../../models/model.ts";
import type { Effort } from "../../models/settings.ts";
import type { ModelRequest, ToolDefinition } from "../../provider.ts";
import {
  exchangesOf,
  type Item,
  isCall,
  type Media,
  type Output,
  type UserItem,
} from "../../transcript.ts";
import { joinThoughts, type Thoughts } from "./thoughts.ts";

type Message = OpenAI.ChatCompletionMessageParam;

const OPENAI_HOSTS = /(^|\.)openai(\.azure)?\.com$/;
const OPENAI_REASONING_MODELS = /^(gpt-[5-9]|o\d)/;

export function bodyOf(
  request: ModelRequest,
  model: Model,
  effort: Effort,
  baseUrl: string,
): OpenAI.ChatCompletionCreateParamsStreaming {
  const { system, tools, forceTool } = request;
  // OpenAI's reasoning models refuse the older name, and many other servers know only that one.
  const isOpenAi =
    OPENAI_HOSTS.test(new URL(baseUrl).hostname) || OPENAI_REASONING_MODELS.test(model.id);
  return {
    model: model.id,
    [isOpenAi ? "max_completion_tokens" : "max_tokens"]: request.maxOutputTokens,
    ...(model.effort && { reasoning_effort: effort }),
    ...(tools.length > 0 && { tools: tools.map(toolOf) }),
    ...(forceTool &&
      model.forcedTool && { tool_choice: { type: "function", function: { name: forceTool } } }),
    messages: [{ role: "system", content: system }, ...messagesOf(request.transcript)],
    stream: true,
    stream_options: { include_usage: true },
  };
}

function toolOf({ name, description, inputSchema }: ToolDefinition): OpenAI.ChatCompletionTool {
  return { type: "function", function: { name, description, parameters: inputSchema } };
}

/** Neighbours of one role are joined, because many open models' templates demand alternation. */
function messagesOf(transcript: readonly Item[]): Message[] {
  const messages: Message[] = [];
  let asked: UserItem[] = [];
  let said: Output[] = [];
  for (const exchange of exchangesOf(transcript)) {
    const last = messages.at(-1);
    if (exchange.type === "user") {
      asked = last?.role === "user" && messages.pop() ? asked : [];
      asked.push(exchange);
      messages.push(userMessageOf(asked));
      continue;
    }
    said = last?.role === "assistant" && messages.pop() ? said : [];
    said.push(...exchange.outputs);
    messages.push(assistantMessageOf(said));
    for (const { id, result } of said.filter(isCall)) {
      const content = result.isError ? `Error: ${result.text}` : result.text;
      messages.push({ role: "tool", tool_call_id: id, content });
    }
  }
  return messages;
}

/** Plain text stays a string, which is all that some servers take. */
function userMessageOf(items: UserItem[]): Message {
  const text = items.map((item) => item.text).join("\n\n");
  const media = items.flatMap((item) => item.media ?? []).map(mediaOf);
  return { role: "user", content: media.length > 0 ? [...media, { type: "text", text }] : text };
}

function mediaOf({ kind, name, mediaType, base64 }: Media): OpenAI.ChatCompletionContentPart {
  const url = `data:${mediaType};base64,${base64}`;
  if (kind === "pdf") return { type: "file", file: { filename: name, file_data: url } };
  // From GPT-5.5 on, the default detail is "original", which can cost more than is reserved.
  return { type: "image_url", image_url: { url, detail: "high" } };
}

function assistantMessageOf(outputs: Output[]): Message {
  const { inline = "", ...reasoning } = outputs
    .flatMap((output) => (output.type === "native" ? [output.native as Thoughts] : []))
    .reduce(joinThoughts, {});
  const prose = outputs.map((output) => (output.type === "text" ? output.text : "")).join("");
  const calls = outputs.filter(isCall).map(({ id, name, input, native }) => ({
    ...(native as object | undefined),
    id,
    type: "function" as const,
    function: { name, arguments: JSON.stringify(input) },
  }));
  return {
    role: "assistant",
    content: inline + prose || null,
    ...reasoning,
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}
