import { createMiddleware } from "hono/factory";
import { LIMITS } from "../protocol/limits.ts";
import type { AppContext, AppEnv } from "./router.ts";
import { TokenBuckets } from "./token-buckets.ts";

const users = new TokenBuckets();
const strangers = new TokenBuckets();

export const limitUsers = createMiddleware<AppEnv>((c, next) => {
  const { principal, policy } = c.var;
  users.take(JSON.stringify([principal.tenant, principal.user]), policy.userRequestsPerMinute);
  return next();
});

/** Counts each sign-in, and each request that turns out to have no good credential. */
export const limitStrangers = createMiddleware<AppEnv>(async (c, next) => {
  if (c.req.path.startsWith("/v1/auth/")) countStranger(c);
  await next();
  if (c.res.status === 401) countStranger(c);
});

/**
 * Counts a request against its address, once, or refuses it. It comes before any object is asked
 * about an unproven credential. Signed tokens and known keys pass, since a school shares one address.
 */
export function countStranger(c: AppContext): void {
  const address = c.req.header("CF-Connecting-IP");
  if (address === undefined || c.var.isCounted) return;
  c.set("isCounted", true);
  strangers.take(networkOf(address), LIMITS.strangerRequestsPerMinute);
}

/** An IPv6 subscriber has all the addresses that begin with the same four groups. */
function networkOf(address: string): string {
  return address.replace(/::.*/, "").split(":", 4).join(":");
}
