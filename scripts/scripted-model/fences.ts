import type { Director } from "./director.ts";
import { type Part, type Question, text } from "./reply.ts";

const RESULT = /<fence_result of="[^"]*"( failed)?>\n(.*?)\n<\/fence_result>/gs;

/** Whether a request asks for its calls as code fences. */
export const asksForFences = (system: string): boolean => system.includes("<fence_result>");

/** The next reply of a model that has no tools, and writes each call into its text. */
export function replyInFences(
  director: Director,
  messages: { role: string; text: string }[],
): ReturnType<Director["replyTo"]> {
  const reply = director.replyTo(questionOf(messages));
  return "blocks" in reply ? { ...reply, blocks: reply.blocks.map(asFence) } : reply;
}

function asFence(part: Part): Part {
  if (part.type !== "call") return part;
  return text(`\n\`\`\`${part.name.replaceAll("_", "-")}\n`, ...part.pieces, "\n```\n");
}

function questionOf(messages: { role: string; text: string }[]): Question {
  const said = messages.map(({ role, text }) =>
    role === "user" ? text.replace(RESULT, "").trim() : "",
  );
  const asked = said.findLastIndex(Boolean);
  return {
    text: said[asked] ?? "",
    step: messages.slice(asked + 1).filter(({ role }) => role === "assistant").length,
    results: Array.from(messages.at(-1)?.text.matchAll(RESULT) ?? [], ([, failed, text = ""]) => ({
      text,
      isError: Boolean(failed),
    })),
  };
}
