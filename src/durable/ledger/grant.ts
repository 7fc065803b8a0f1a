import { costOf } from "../../agent/models/cost.ts";
import type { Price } from "../../agent/models/model.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { fullWindowUsage, MOST_PASSES, mostUsage, type WebBounds } from "./lookups.ts";

/** One budget as it stands, in micro-dollars. */
export interface Purse {
  unspent: number;
  reserved: number;
  /** How many calls hold those reservations. */
  calls: number;
}

export interface Call {
  price: Price;
  inputTokens: number;
  maxOutputTokens: number;
  /** The model may search and fetch. */
  web?: WebBounds;
}

export type Decision =
  | { type: "grant"; maxOutputTokens: number; micros: number; isAllThatIsLeft: boolean }
  | { type: "wait" }
  | { type: "refuse" };

/** More than a useful length is given only if there is as much for this many calls again. */
const CALLS_TO_COME = 4;

/**
 * Only spending refuses a call. Reservations, which mostly come back, make it wait until it can
 * have as useful a length as it would have had alone.
 */
export function decide(call: Call, tenant: Purse, user: Purse): Decision {
  const alone = tokensWithin(call, Math.min(tenant.unspent, user.unspent));
  if (alone < Math.min(call.maxOutputTokens, LIMITS.leastOutputTokens)) return { type: "refuse" };

  // A user's further calls leave half of the tenant's budget to everyone else.
  const half = { ...user, unspent: tenant.unspent / 2 };
  const purses = user.calls > 0 ? [tenant, user, half] : [tenant, user];
  const useful = Math.min(alone, LIMITS.usefulOutputTokens);
  if (tokensWithin(call, Math.min(...purses.map(freeIn))) < useful) return { type: "wait" };

  const share = Math.min(...purses.map((purse) => freeIn(purse) / (purse.calls + CALLS_TO_COME)));
  const maxOutputTokens = Math.max(useful, tokensWithin(call, Math.floor(share)));
  return {
    type: "grant",
    maxOutputTokens,
    micros: worstCase({ ...call, maxOutputTokens }),
    isAllThatIsLeft: maxOutputTokens === alone && alone < call.maxOutputTokens,
  };
}

/** The whole input at its dearest rate, which is usually that of a write to the cache. */
export function worstCase(call: Call, passes = call.web ? MOST_PASSES : 1): number {
  const { price, inputTokens, maxOutputTokens, web } = call;
  const input = Math.max(price.input, price.cacheWrite ?? 0, price.cacheRead ?? 0);
  const usages = [mostUsage(inputTokens, maxOutputTokens, passes)];
  if (web) usages.push(fullWindowUsage(web, maxOutputTokens));
  return Math.max(...usages.map((usage) => costOf({ price: { ...price, input } }, usage)));
}

function freeIn({ unspent, reserved }: Purse): number {
  return unspent - reserved;
}

/** The most output that the money is sure to cover. */
function tokensWithin(call: Call, micros: number): number {
  const most = worstCase(call);
  if (most <= micros) return call.maxOutputTokens;
  const input = worstCase({ ...call, maxOutputTokens: 0 });
  // Costs are rounded up, which can put one a micro-dollar above the line between these two.
  const forOutput = micros - input - 1;
  return forOutput > 0 ? Math.floor((call.maxOutputTokens * forOutput) / (most - input)) : 0;
}
