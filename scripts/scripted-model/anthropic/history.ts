import { Refusal } from "../refusal.ts";
import type { Question } from "../reply.ts";
import type { Block, Message } from "./schema.ts";

function ofType<Type extends Block["type"]>(type: Type, blocks: Block[] = []) {
  return blocks.filter((block) => block.type === type) as Extract<Block, { type: Type }>[];
}

export const textOf = (blocks?: Block[]) =>
  ofType("text", blocks)
    .map((block) => block.text)
    .join("\n");

/** The API reads neighbouring messages of one role as a single message. */
export function mergeRoles(messages: Message[]): Message[] {
  const merged: Message[] = [];
  for (const { role, content } of messages) {
    const last = merged.at(-1);
    if (last?.role === role) last.content.push(...content);
    else merged.push({ role, content: [...content] });
  }
  return merged;
}

/** Refuses a history whose calls and results do not pair up, or whose blocks are out of place. */
export function checkHistory(messages: Message[]): void {
  checkLookups(messages);
  const used = new Set<string>();
  let unanswered = new Set<string>();
  for (const [index, { role, content }] of messages.entries()) {
    const refuse = (why: string) => new Refusal(`messages.${index}: ${why}`);
    for (const block of content) {
      if (block.type === "tool_result") {
        if (role === "user" && unanswered.delete(block.tool_use_id)) continue;
        throw refuse(`tool_result ${block.tool_use_id} has no tool_use in the previous message`);
      }
      if (unanswered.size > 0) break;
      if (role !== "assistant" && (block.type === "tool_use" || block.type === "thinking")) {
        throw refuse(`a ${block.type} block may only be in an assistant message`);
      }
    }
    if (unanswered.size > 0) {
      throw refuse(`must begin with a tool_result for ${[...unanswered].join(", ")}`);
    }
    if (content.at(-1)?.type === "thinking") throw refuse("the final block cannot be thinking");
    unanswered = new Set();
    for (const { id } of ofType("tool_use", content)) {
      if (used.has(id)) throw refuse(`tool_use ids must be unique: ${id}`);
      used.add(id);
      unanswered.add(id);
    }
  }
}

/** A search or a fetch may lack its result only while the model's turn is still open. */
function checkLookups(messages: Message[]): void {
  const open = new Set<unknown>();
  for (const { role, content } of messages) {
    for (const block of content) {
      const { id, tool_use_id: answers } = block as { id?: string; tool_use_id?: string };
      if (block.type === "server_tool_use") open.add(id);
      else if (block.type.startsWith("web_") && !open.delete(answers)) {
        throw new Refusal(`${block.type} ${answers} has no server_tool_use`);
      } else if (role === "user" && block.type !== "tool_result" && open.size > 0) {
        throw new Refusal(`server_tool_use ${[...open].join(", ")} was found without its result`);
      }
    }
  }
}

export function questionOf(messages: Message[]): Question {
  const asked = messages.findLastIndex(({ role, content }) => role === "user" && textOf(content));
  return {
    // Earlier blocks are questions that went unanswered, or notes from the server.
    text: textOf(ofType("text", messages[asked]?.content).slice(-1)),
    step: messages.slice(asked + 1).filter(({ role }) => role === "assistant").length,
    results: ofType("tool_result", messages.at(-1)?.content).map((result) => ({
      text: textOf(result.content),
      isError: result.is_error ?? false,
    })),
  };
}
