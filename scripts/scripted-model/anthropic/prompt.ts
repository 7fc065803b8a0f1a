import { createHash } from "node:crypto";
import { tokensIn } from "../perform.ts";
import { Refusal } from "../refusal.ts";
import type { Body, Message } from "./schema.ts";

const IMAGE_TOKENS = 1500;

/** The prompt from its start up to the end of one block. */
interface Prefix {
  hash: string;
  tokens: number;
  /** Whether the block carries `cache_control`. */
  breakpoint: boolean;
}

export interface Prompt {
  /** In the order that the model reads: tools, system, messages. */
  prefixes: Prefix[];
  tokens: number;
  /** What the signature of the next thinking block must bind. */
  binding: string;
}

const digest = (text: string) => createHash("sha256").update(text).digest("base64");

/** Binds a thinking block to every earlier message, and to the thinking before it in its own. */
export const sign = (binding: string, thinking: string): string => digest(binding + thinking);

/** Walks the prompt, and refuses a thinking block unless all that it binds is unchanged. */
export function readPrompt(body: Body, messages: Message[], trusted: Set<string>): Prompt {
  const prefixes: Prefix[] = [];
  const whole = () => prefixes.at(-1) ?? { hash: "", tokens: 0 };
  const add = (role: string, block: { type?: unknown; cache_control?: unknown }) => {
    const json = canonical(block);
    const tokens = block.type === "image" ? IMAGE_TOKENS : tokensIn(json.length);
    prefixes.push({
      hash: digest(whole().hash + role + json),
      tokens: whole().tokens + tokens,
      breakpoint: Boolean(block.cache_control),
    });
  };

  for (const tool of body.tools) add("tool", tool);
  for (const block of body.system) add("system", block);
  let binding = whole().hash;

  for (const [index, { role, content }] of messages.entries()) {
    for (const block of content) {
      if (block.type === "thinking") {
        const valid = block.signature === sign(binding, block.thinking);
        if (!valid && !trusted.has(block.signature)) {
          throw new Refusal(
            `messages.${index}: invalid signature in a thinking block. ` +
              "The block, the system prompt, the tools or an earlier message has changed.",
          );
        }
        binding = block.signature;
      }
      add(role, block);
    }
    if (role !== "assistant") binding = whole().hash;
  }
  return { prefixes, tokens: whole().tokens, binding };
}

/** Cache markers and the order of keys may change freely. */
function canonical(block: object): string {
  return JSON.stringify(block, (key, value) => {
    if (key === "cache_control") return undefined;
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
