import type Anthropic from "@anthropic-ai/sdk";
import type { Model } from "../../models/model.ts";
import type { Effort } from "../../models/settings.ts";
import type { ModelRequest, ToolDefinition } from "../../provider.ts";
import {
  type Call,
  exchangesOf,
  type Item,
  isCall,
  type Media,
  type Output,
} from "../../transcript.ts";
import { withoutAbandonedLookups } from "./lookups.ts";
import { WEB_TOOLS } from "./web.ts";

const CACHED = { cache_control: { type: "ephemeral" } } as const;

/** Each newer field goes only to a model known to take it: compatible endpoints may refuse one. */
export function bodyOf(
  request: ModelRequest,
  model: Model,
  effort: Effort,
): Anthropic.MessageCreateParamsStreaming {
  const { system, forceTool, web } = request;
  const tools = [...request.tools.map((tool) => toolOf(tool, model)), ...(web ? WEB_TOOLS : [])];
  return {
    model: model.id,
    max_tokens: request.maxOutputTokens,
    ...(model.effort && { output_config: { effort } }),
    // One breakpoint is shared by all conversations; the other moves with this one's end.
    ...(model.caching
      ? { system: [{ type: "text", text: system, ...CACHED }], ...CACHED }
      : { system }),
    ...(tools.length > 0 && { tools }),
    ...(forceTool && model.forcedTool && { tool_choice: { type: "tool", name: forceTool } }),
    messages: messagesOf(request.transcript),
    stream: true,
  };
}

function toolOf({ name, description, inputSchema }: ToolDefinition, model: Model): Anthropic.Tool {
  return {
    name,
    description,
    input_schema: { type: "object", ...inputSchema },
    // Without this, the API holds each value back until it is whole.
    ...(model.eagerStreaming && { eager_input_streaming: true }),
  };
}

function messagesOf(transcript: readonly Item[]): Anthropic.MessageParam[] {
  const exchanges = withoutAbandonedLookups(exchangesOf(transcript));
  return exchanges.flatMap((exchange): Anthropic.MessageParam[] => {
    if (exchange.type === "user") {
      return [
        {
          role: "user",
          content: [...(exchange.media ?? []).map(mediaOf), { type: "text", text: exchange.text }],
        },
      ];
    }
    const said = { role: "assistant" as const, content: exchange.outputs.map(blockOf) };
    const results = exchange.outputs.filter(isCall).map(resultOf);
    return results.length > 0 ? [said, { role: "user", content: results }] : [said];
  });
}

function mediaOf({ kind, name, mediaType, base64: data = "" }: Media): Anthropic.ContentBlockParam {
  if (kind === "pdf") {
    return {
      type: "document",
      title: name,
      source: { type: "base64", media_type: "application/pdf", data },
    };
  }
  const media_type = mediaType as Anthropic.Base64ImageSource["media_type"];
  return { type: "image", source: { type: "base64", media_type, data } };
}

function blockOf(output: Output): Anthropic.ContentBlockParam {
  const native = output.native as object | undefined;
  switch (output.type) {
    case "text":
      return { ...native, type: "text", text: output.text };
    case "call":
      return { ...native, type: "tool_use", id: output.id, name: output.name, input: output.input };
    case "native":
      return native as Anthropic.ContentBlockParam;
  }
}

function resultOf({ id, result }: Call): Anthropic.ToolResultBlockParam {
  return { type: "tool_result", tool_use_id: id, content: result.text, is_error: result.isError };
}
