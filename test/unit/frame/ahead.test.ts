import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Ahead } from "../../../src/frame/queries/ahead.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const callsOf = (count) => Array.from({ length: count }, (_, n) => `call ${n}`);

test("fetching ahead keeps to its allowance, however many controls take the focus", async () => {
  const send = vi.fn(async (call) => call);
  const ahead = new Ahead(send);
  await ahead.fetch(callsOf(LIMITS.queriesAheadPerWindow - 1));
  ahead.forget();
  await ahead.fetch(callsOf(1000));
  expect(send).toHaveBeenCalledTimes(LIMITS.queriesAheadPerWindow);
  expect(await ahead.send("a real change")).toBe("a real change");

  send.mockClear();
  vi.advanceTimersByTime(LIMITS.linkWindowMs);
  await ahead.fetch(callsOf(3));
  expect(send).toHaveBeenCalledTimes(3);
});

test("one call is out at a time, and none follows once the focus has left", async () => {
  const first = Promise.withResolvers();
  const send = vi.fn(() => first.promise);
  const ahead = new Ahead(send);
  const fetching = ahead.fetch(callsOf(3));
  expect(ahead.send("call 0")).toBe(first.promise);
  ahead.forget();
  first.resolve("answer");
  await fetching;
  expect(send).toHaveBeenCalledOnce();
});

test("a failure ahead stops the fetching, and the choice is asked for afresh", async () => {
  const send = vi.fn(async (call) => call).mockRejectedValueOnce(new Error("Busy."));
  const ahead = new Ahead(send);
  await ahead.fetch(callsOf(3));
  expect(send).toHaveBeenCalledOnce();
  expect(await ahead.send("call 0")).toBe("call 0");
});
