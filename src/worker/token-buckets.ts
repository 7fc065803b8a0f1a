import { LRUCache } from "lru-cache";
import { VitrineError } from "../protocol/errors.ts";

const MINUTE_MS = 60_000;

/**
 * A token bucket for each key, in this isolate's memory. No object is asked, so it costs a request
 * nothing. Cloudflare's rate-limit binding would do as well, but cannot vary its limit by tenant.
 */
export class TokenBuckets {
  /** For each key lately seen, the fraction of a minute's requests that it has left. */
  readonly #buckets = new LRUCache<string, { level: number; at: number }>({ max: 10_000 });

  /** Counts one request, or refuses it. */
  take(key: string, perMinute: number): void {
    const at = Date.now();
    const last = this.#buckets.get(key);
    const before = last ? Math.min(1, last.level + (at - last.at) / MINUTE_MS) : 1;
    const level = before - 1 / perMinute;
    if (level < 0) {
      const message = "You are sending requests too quickly. Wait a moment, and try again.";
      throw new VitrineError("rate_limited", message, Math.ceil(-level * 60));
    }
    this.#buckets.set(key, { level, at });
  }
}
