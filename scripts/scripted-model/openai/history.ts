import { Refusal } from "../refusal.ts";
import type { Question } from "../reply.ts";
import type { Message } from "./schema.ts";

/**
 * Refuses what the strictest of the compatible servers would. `reasoningBehind` holds what the
 * model thought before each call, by the call's id.
 */
export function checkHistory(messages: Message[], reasoningBehind: Map<string, string>): void {
  const used = new Set<string>();
  const unanswered = new Set<string>();
  for (const [index, message] of messages.entries()) {
    const refuse = (why: string) => new Refusal(`messages.${index}: ${why}`);
    if (message.role === "tool") {
      if (unanswered.delete(message.tool_call_id)) continue;
      throw refuse(`${message.tool_call_id} answers no call of the preceding message`);
    }
    if (unanswered.size > 0) throw refuse(`must follow results for ${[...unanswered].join(", ")}`);
    if (message.role === messages[index - 1]?.role) throw refuse("roles must alternate");
    if (message.role !== "assistant") continue;
    if (!message.content && !message.tool_calls) throw refuse("needs content or tool_calls");
    for (const { id } of message.tool_calls ?? []) {
      if (used.has(id)) throw refuse(`call ids must be unique: ${id}`);
      if (!(message.reasoning_content ?? "").includes(reasoningBehind.get(id) ?? "")) {
        throw refuse("reasoning_content must be passed back");
      }
      used.add(id);
      unanswered.add(id);
    }
  }
  if (unanswered.size > 0 || messages.at(-1)?.role === "assistant") {
    throw new Refusal("messages: must end with a user message or with results");
  }
}

export function questionOf(messages: Message[]): Question {
  const asked = messages.findLastIndex(({ role }) => role === "user");
  const results = messages.slice(messages.findLastIndex(({ role }) => role !== "tool") + 1);
  return {
    text: messages[asked]?.content ?? "",
    step: messages.slice(asked + 1).filter(({ role }) => role === "assistant").length,
    results: results.map(({ content }) => ({
      text: content ?? "",
      isError: content?.startsWith("Error: ") ?? false,
    })),
  };
}
