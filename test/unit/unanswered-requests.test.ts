import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { createApi, LiveConversation } from "../../src/client/index.ts";
import { LIMITS } from "../../src/protocol/limits.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers().unstubAllGlobals());

const ANSWERS = {
  "POST /v1/conversations": () => Response.json({ id: "c" }),
  "GET /v1/conversations/c": () => Response.json({ id: "c", turns: [], eventId: "turn.0" }),
};

test.each([
  ["POST /v1/conversations", { text: "Hello" }],
  ["POST /v1/conversations/c/turns", { text: "Hello" }],
  ["GET /v1/conversations/c", { id: "c" }],
  ["GET /v1/conversations/c/events", { id: "c" }],
])("an unanswered %s is dropped and sent again as it was", async (silent, { id, text }) => {
  const tries = [];
  vi.stubGlobal("fetch", async (url, { method, headers, signal }) => {
    const route = `${method} ${url}`;
    if (route !== silent) return ANSWERS[route]();
    tries.push({ key: headers.get("Idempotency-Key"), signal });
    return new Promise((_, reject) => signal?.addEventListener("abort", reject));
  });
  const live = new LiveConversation(createApi(), { id });
  onTestFinished(live.subscribe(() => {}));
  if (text) live.send({ text });

  // The server may rightly hold a message for this long.
  await vi.advanceTimersByTimeAsync(LIMITS.budgetWaitMs + 1000);
  expect(tries).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(LIMITS.budgetWaitMs / 2);
  expect(tries.map(({ signal }) => signal?.aborted)).toEqual([true, false]);
  expect(tries[1].key).toBe(tries[0].key);
});
