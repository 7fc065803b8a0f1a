import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { linkCache } from "../../src/protocol/link-cache.ts";

const request = { waitUntil() {} };
const blob = { text: async () => "widget" };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("views that come together or soon after share one read", async () => {
  const bucket = { get: vi.fn(async () => blob) };
  const read = linkCache((text) => text);
  const views = () => Promise.all(Array.from({ length: 100 }, () => read(bucket, "key", request)));

  expect(new Set([...(await views()), ...(await views())])).toEqual(new Set(["widget"]));
  expect(bucket.get).toHaveBeenCalledTimes(1);
});

test("a blob is gone within 5 s of its deletion, however slow the last read of it was", async () => {
  const slowly = () => new Promise((done) => setTimeout(done, 4000, blob));
  const bucket = { get: vi.fn().mockImplementationOnce(slowly).mockResolvedValue(null) };
  const read = linkCache((text) => text);
  const first = read(bucket, "key", request);
  await vi.advanceTimersByTimeAsync(4999);

  expect([await first, await read(bucket, "key", request)]).toEqual(["widget", undefined]);
});

test("a read that failed is not remembered", async () => {
  const bucket = { get: vi.fn().mockRejectedValueOnce(new Error("down")).mockResolvedValue(blob) };
  const read = linkCache((text) => text);

  await expect(read(bucket, "key", request)).rejects.toThrow("down");
  expect(await read(bucket, "key", request)).toBe("widget");
});
