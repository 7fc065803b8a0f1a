import type { Usage } from "../../protocol/conversation.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { NO_USAGE } from "../../protocol/usage.ts";

/** The API pauses a request once the model has read it this many times. */
export const MOST_PASSES = 10;

/** The API states no limit for a search's results, so they are reckoned as a whole page. */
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
