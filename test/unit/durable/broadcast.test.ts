import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Broadcast } from "../../../src/durable/conversation/events/broadcast.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";

const reader = { reports: false, confirmAccess: async () => {} };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const say = (text) => ({ type: "text", data: { text } });

test("heartbeats keep a silent turn's stream open for as long as it runs", async () => {
  const broadcast = new Broadcast(0);
  broadcast.beginRun();
  const stream = broadcast.subscribe([], reader);
  broadcast.publish(say("early"));
  vi.advanceTimersByTime(40 * LIMITS.heartbeatMs);
  broadcast.publish(say("late"));
  broadcast.closeAll();
  expect(await new Response(stream).text()).toMatch(/early.*\n\n(:\n\n){40}event: text.*late/s);
});

test("a stream that waits for no turn is closed, and leaves no timer to keep the object awake", async () => {
  const stream = new Broadcast(3).subscribe([], reader);
  vi.advanceTimersByTime(LIMITS.idleStreamMs - 1);
  expect(vi.getTimerCount()).toBe(1);
  vi.advanceTimersByTime(1 + LIMITS.heartbeatMs);
  expect(await new Response(stream).text()).toMatch(/^(:\n\n)+$/);
  expect(vi.getTimerCount()).toBe(0);
});

test("a reader that takes nothing is let go once its backlog passes the limit", async () => {
  const broadcast = new Broadcast(0);
  broadcast.beginRun();
  const stream = broadcast.subscribe([], { ...reader, reports: true });
  const quarter = "x".repeat(LIMITS.subscriberBacklogBytes / 4);
  for (let sent = 0; sent < 8; sent++) broadcast.publish(say(quarter));
  expect(broadcast.hasReporter).toBe(false);
  expect((await new Response(stream).text()).match(/event: text/g)).toHaveLength(4);
});
