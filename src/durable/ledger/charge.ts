import type { CallOutcome } from "../../agent/host.ts";
import { costOf } from "../../agent/models/cost.ts";
import { NO_USAGE } from "../../protocol/usage.ts";
import { type Call, worstCase } from "./grant.ts";
import { MOST_PASSES } from "./lookups.ts";
import type { Charge } from "./terms.ts";

/** Thinking is billed but not shown, so time is the only sign of it. This errs on the high side. */
const UNSEEN_TOKENS_PER_SECOND = 200;

/** A provider bills a severed call for what it had done, and never says how much that was. */
export function chargeFor(
  call: Call,
  outcome: CallOutcome,
  elapsedMs: number,
): Omit<Charge, "reservation"> {
  const usage = (outcome.type !== "refused" && outcome.usage) || NO_USAGE;
  const reported = costOf(call, usage);
  if (outcome.type !== "severed") return { usage, costMicros: reported, estimatedMicros: 0 };

  const unseen = Math.ceil((elapsedMs / 1000) * UNSEEN_TOKENS_PER_SECOND);
  const written = Math.min(call.maxOutputTokens, Math.max(outcome.outputBytes, unseen));
  const outputTokens = Math.max(usage.outputTokens, written);
  const counted = usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
  // The count that a stream begins with is of the first pass alone.
  const passes = Math.min(MOST_PASSES, 1 + (outcome.lookups ?? 0));
  const inputTokens = Math.min(counted || Infinity, call.inputTokens);
  const costMicros =
    counted > 0 && passes === 1
      ? costOf(call, { ...usage, outputTokens })
      : Math.max(
          reported,
          worstCase({ ...call, inputTokens, maxOutputTokens: outputTokens }, passes),
        );
  return { usage, costMicros, estimatedMicros: costMicros - reported };
}
