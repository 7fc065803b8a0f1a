import type Anthropic from "@anthropic-ai/sdk";
import type { ToolDefinition } from "../provider.ts";
import { type Call, exchangesOf, type Item, isCall, type Output } from "../transcript.ts";

export function toolOf({ name, description, inputSchema }: ToolDefinition): Anthropic.Tool {
  return {
    name,
    description,
    input_schema: { type: "object", ...inputSchema },
    // Without this, the API holds each value back until it is whole.
    eager_input_streaming: true,
  };
}

export function messagesOf(transcript: readonly Item[]): Anthropic.MessageParam[] {
  return exchangesOf(transcript).flatMap((exchange): Anthropic.MessageParam[] => {
    if (exchange.type === "user") {
      return [{ role: "user", content: [{ type: "text", text: exchange.text }] }];
    }
    const said = { role: "assistant" as const, content: exchange.outputs.map(blockOf) };
    const results = exchange.outputs.filter(isCall).map(resultOf);
    return results.length > 0 ? [said, { role: "user", content: results }] : [said];
  });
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
