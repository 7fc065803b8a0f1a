import guide from "../../../../guidelines/fences.md";
import type { ModelRequest, ToolDefinition } from "../../provider.ts";
import { inertJson } from "../../quoting.ts";
import { type Call, exchangesOf, type Item, isCall, needsAnswer } from "../../transcript.ts";
import { type Fenced, fenceNameOf } from "./names.ts";

/** The request as plain text: the tools are in the prompt, and their results in user messages. */
export function withoutTools(request: ModelRequest): ModelRequest {
  return {
    ...request,
    system: [request.system, guide, ...request.tools.map(describeTool)].join("\n"),
    tools: [],
    forceTool: undefined,
    transcript: asWritten(request.transcript),
  };
}

function describeTool({ name, description, inputSchema }: ToolDefinition): string {
  return `## ${fenceNameOf(name)}\n\n${description}\n\nIts JSON Schema: ${JSON.stringify(inputSchema)}\n`;
}

function asWritten(transcript: readonly Item[]): Item[] {
  const items: Item[] = [];
  const exchanges = exchangesOf(transcript);
  for (const [index, exchange] of exchanges.entries()) {
    if (exchange.type === "user") {
      items.push(exchange);
      continue;
    }
    const { step, outputs } = exchange;
    for (const output of outputs) {
      if (output.type === "call") continue;
      const text = output.type === "text" ? output.text : (output.native as Partial<Fenced>).fence;
      const last = items.at(-1);
      if (text === undefined) items.push({ ...output, step });
      else if (last?.type === "text" && last.step === step) last.text += text;
      else items.push({ type: "text", text, step });
    }
    // A widget that worked needs no word, unless nothing else would follow the model's message.
    const calls = outputs.filter(isCall);
    const userSpeaksNext = exchanges[index + 1]?.type === "user";
    if (userSpeaksNext ? calls.some(isWorthTelling) : calls.length > 0) {
      items.push({ type: "user", text: calls.map(describeResult).join("\n") });
    }
  }
  return items;
}

/** A block's result gives its id, without which the model could not replace it later. */
function isWorthTelling(call: Call): boolean {
  return needsAnswer(call) || call.name === "render_component";
}

function describeResult({ name, result }: Call): string {
  const attributes = `of=${inertJson(fenceNameOf(name))}${result.isError ? " failed" : ""}`;
  // Source must stay exact for edits to match it, so only the closing tag is disarmed.
  const text = result.text.replace(/<\/(?=fence_result)/gi, "<\\/");
  return `<fence_result ${attributes}>\n${text}\n</fence_result>`;
}
