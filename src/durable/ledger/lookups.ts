import type { Model } from "../../agent/models/model.ts";
import type { Usage } from "../../protocol/conversation.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { NO_USAGE } from "../../protocol/usage.ts";

/** The API pauses a request once the model has read it this many times. */
export const MOST_PASSES = 10;

export type WebBounds = Pick<Model, "contextTokens" | "caching">;

/** A search's results are reckoned as a whole page. `fullWindowUsage` covers larger ones. */
const RESULT_TOKENS = LIMITS.webPageTokens;

/**
 * The most that a call can use in this many passes. After each round of lookups the model reads the
 * request again, with all that it has written and found, and each reading is billed as input.
 */
export function mostUsage(inputTokens: number, outputTokens: number, passes: number): Usage {
  if (passes === 1) return { ...NO_USAGE, inputTokens, outputTokens };
  const found = Math.min(passes - 1, LIMITS.webSearchesPerStep + LIMITS.webFetchesPerStep);
  const again = inputTokens + outputTokens + found * RESULT_TOKENS;
  return {
    ...NO_USAGE,
    inputTokens: inputTokens + (passes - 1) * again,
    outputTokens,
    webSearches: Math.min(passes - 1, LIMITS.webSearchesPerStep),
  };
}

/**
 * Only the context window bounds a search's results or a PDF. If a request uses the cache, the API
 * also caches up to each result, so a token is paid for in full once and read from there after that.
 */
export function fullWindowUsage(
  { contextTokens, caching }: WebBounds,
  outputTokens: number,
): Usage {
  const cachedPasses = caching ? MOST_PASSES - 1 : 0;
  return {
    ...NO_USAGE,
    inputTokens: (MOST_PASSES - cachedPasses) * contextTokens,
    cacheReadTokens: cachedPasses * contextTokens,
    outputTokens,
    webSearches: LIMITS.webSearchesPerStep,
  };
}
