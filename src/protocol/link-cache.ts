import { LRUCache } from "lru-cache";
import { LIMITS } from "./limits.ts";

/** Where the blobs of public links are, in the widget bucket. */
export const LINKS_PREFIX = "links/";

interface Bucket {
  get(key: string): Promise<{ text(): Promise<string> } | null>;
}

interface Lifetime {
  waitUntil(work: Promise<unknown>): void;
}

/**
 * Reads blobs through this isolate's memory, once for all the views of a moment. An entry's age
 * counts from when its read began, so a deleted blob lives on for `LIMITS.linkCacheMs` at most.
 */
export function linkCache<Value>(parse: (text: string) => Value) {
  const cache = new LRUCache<string, { value: Promise<Value | undefined>; askedAt: number }>({
    max: LIMITS.linksCached,
    maxSize: LIMITS.linkCacheChars,
  });

  return function read(bucket: Bucket, key: string, request: Lifetime): Promise<Value | undefined> {
    const askedAt = Date.now();
    const cached = cache.get(key);
    if (cached && askedAt - cached.askedAt < LIMITS.linkCacheMs) return cached.value;

    const text = bucket.get(key).then((blob) => blob?.text());
    const entry = { askedAt, value: text.then((found) => (found ? parse(found) : undefined)) };
    cache.set(key, entry, { size: 1 });
    const weighed = text.then(
      (found) =>
        found && cache.peek(key) === entry && cache.set(key, { ...entry }, { size: found.length }),
      () => cache.delete(key),
    );
    // Other requests wait on this read, so it must outlive the one that began it.
    request.waitUntil(weighed);
    return entry.value;
  };
}
