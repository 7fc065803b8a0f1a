import type { Usage } from "../../protocol/conversation.ts";
import type { Model, Price } from "./model.ts";

/** Anthropic's price, the same for every model: $10 for a thousand. A fetch costs only its tokens. */
const SEARCH_MICROS = 10_000;

/** The cost of one request in whole micro-dollars, rounded up. */
export function costOf({ price }: Pick<Model, "price">, usage: Usage): number {
  const { input, output, cacheRead = input, cacheWrite = input, longPrompt } = price;
  const promptTokens = usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
  const times = longPrompt && promptTokens > longPrompt.aboveTokens ? longPrompt.times : 1;
  const micros =
    usage.inputTokens * input +
    usage.outputTokens * output +
    usage.cacheReadTokens * cacheRead +
    usage.cacheWriteTokens * cacheWrite;
  // Thirty tokens at 0.1 come to a hair over 3 in binary, which must not round up to 4.
  return Math.ceil(Number((micros * times).toFixed(6))) + (usage.webSearches ?? 0) * SEARCH_MICROS;
}

/** The highest rate for each kind of token, so that an unpriced model cannot slip past a budget. */
export function dearestOf(prices: Price[]): Price {
  const highest = (kind: Exclude<keyof Price, "longPrompt">): number =>
    Math.max(...prices.map((p) => (p[kind] ?? p.input) * (p.longPrompt?.times ?? 1)));
  return {
    input: highest("input"),
    output: highest("output"),
    cacheRead: highest("cacheRead"),
    cacheWrite: highest("cacheWrite"),
  };
}
