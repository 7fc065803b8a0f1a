import { createMiddleware } from "hono/factory";
import { LRUCache } from "lru-cache";
import { VitrineError } from "../protocol/errors.ts";
import type { AppEnv } from "./router.ts";

const MINUTE_MS = 60_000;

/** For each user lately seen, the share of a minute's requests that they have left. */
const buckets = new LRUCache<string, { share: number; at: number }>({ max: 10_000 });

/**
 * A token bucket for each user, in this isolate's memory. No object is asked, so it costs a request
 * nothing; Cloudflare's rate-limit binding would do as well, but cannot vary its limit by tenant.
 */
export const limitRate = createMiddleware<AppEnv>((c, next) => {
  const { principal, policy } = c.var;
  const key = JSON.stringify([principal.tenant, principal.user]);
  const at = Date.now();
  const last = buckets.get(key);
  const share = last ? Math.min(1, last.share + (at - last.at) / MINUTE_MS) : 1;
  const left = share - 1 / policy.userRequestsPerMinute;
  if (left < 0) {
    const message = "You are sending requests too quickly. Wait a moment, and try again.";
    throw new VitrineError("rate_limited", message, Math.ceil(-left * 60));
  }
  buckets.set(key, { share: left, at });
  return next();
});
