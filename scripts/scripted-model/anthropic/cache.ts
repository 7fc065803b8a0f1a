import { Refusal } from "../refusal.ts";
import type { Prompt } from "./prompt.ts";
import type { Body } from "./schema.ts";

const MAX_BREAKPOINTS = 4;
const MIN_CACHED_TOKENS = 1024;

export interface Usage {
  input_tokens: number;
  cache_read_input_tokens: number;
  cache_creation_input_tokens: number;
  output_tokens: number;
}

/** Reads the longest prefix that is in `cache`, and writes one at each breakpoint. */
export function passThroughCache(cache: Set<string>, body: Body, prompt: Prompt): Usage {
  const last = prompt.prefixes.at(-1);
  const marked = prompt.prefixes.filter(
    (prefix) => prefix.breakpoint || (body.cache_control && prefix === last),
  );
  if (marked.length > MAX_BREAKPOINTS) {
    throw new Refusal(`At most ${MAX_BREAKPOINTS} blocks may have cache_control`);
  }
  const cacheable = marked.filter(({ tokens }) => tokens >= MIN_CACHED_TOKENS);
  const cached = cacheable.at(-1)?.tokens ?? 0;
  const hit = prompt.prefixes.findLast(
    ({ hash, tokens }) => tokens <= cached && cache.has(body.model + hash),
  );
  for (const { hash } of cacheable) cache.add(body.model + hash);
  const read = hit?.tokens ?? 0;
  return {
    input_tokens: prompt.tokens - cached,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: cached - read,
    output_tokens: 0,
  };
}
