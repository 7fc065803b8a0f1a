import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { callModel } from "../../src/agent/model-call.ts";
import { readEventData } from "../../src/agent/providers/read.ts";
import { RenderReports } from "../../src/durable/conversation/turn/render-reports.ts";
import { WaitingLine } from "../../src/durable/ledger/waiting-line.ts";
import { Audience } from "../../src/durable/share/audience.ts";
import { Pace } from "../../src/durable/share/pace.ts";
import { Calls } from "../../src/frame/calls.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { linkCache } from "../../src/protocol/link-cache.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** For each limit: a wait for something that never comes, and how it ends. */
const WAITS = {
  budgetWaitMs: [() => new WaitingLine().join("conversation", {}), expect.any(Error)],
  renderReportMs: [
    () => {
      const reports = new RenderReports();
      reports.expect("call");
      return reports.errorsOf("call");
    },
    undefined,
  ],
  stepMs: [
    () => {
      async function* stream(_, signal) {
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
        yield* [];
      }
      const meter = { reserve: () => ({ settle() {} }) };
      return callModel({ signal: new AbortController().signal, provider: { stream }, meter }, {});
    },
    expect.objectContaining({ kind: "transient" }),
  ],
};

test.each(Object.keys(WAITS))("a wait lasts for %s, and no longer", async (name) => {
  const [wait, outcome] = WAITS[name];
  const ended = vi.fn();
  wait().then(ended, ended);
  await vi.advanceTimersByTimeAsync(LIMITS[name] - 1);
  expect(ended).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(ended).toHaveBeenCalledWith(outcome);
});

test("a crowd that uses up a link's calls is told when to come back, and then gets in", () => {
  const pace = new Pace();
  for (let n = 0; n < LIMITS.linkCallsPerWindow; n++) pace.admit(`v${n}`);
  vi.advanceTimersByTime(LIMITS.linkWindowMs - 1);
  expect(() => pace.admit("late")).toThrow("Try again in a moment");
  vi.advanceTimersByTime(1);
  expect(() => pace.admit("late")).not.toThrow();
});

test("a frame's unanswered calls give up their places when they time out", async () => {
  const calls = new Calls();
  const call = () => calls.make(() => {}, LIMITS.storageTimeoutMs).catch(({ message }) => message);
  const waiting = Array.from({ length: LIMITS.storageCallsWaiting }, call);
  await vi.advanceTimersByTimeAsync(LIMITS.storageTimeoutMs - 1);
  expect(await call()).toContain(`At most ${LIMITS.storageCallsWaiting} calls`);
  await vi.advanceTimersByTimeAsync(1);
  expect(new Set(await Promise.all(waiting))).toEqual(new Set(["The call timed out."]));
  expect(await calls.make((id) => calls.settle({ id, result: 1 }))).toBe(1);
});

test("a burst of a link's changes goes out in paced batches, and none is lost", () => {
  vi.stubGlobal("WebSocketRequestResponsePair", class {});
  onTestFinished(() => vi.unstubAllGlobals());
  const batches = [];
  const socket = {
    readyState: WebSocket.OPEN,
    send: (text) => batches.push(JSON.parse(text).keys),
  };
  const ctx = { setWebSocketAutoResponse() {}, getWebSockets: () => [socket] };
  const audience = new Audience(ctx, () => ({}));
  const keys = Array.from({ length: 1 + LIMITS.linkBatchChanges * 10 }, (_, n) => `${n}`);
  for (const key of keys) audience.note("key", key);

  vi.advanceTimersByTime(LIMITS.linkBatchMs * 2 - 1);
  expect(batches.map(({ length }) => length)).toEqual([1, LIMITS.linkBatchChanges]);
  vi.runAllTimers();
  expect(batches.flat()).toEqual(keys);
});

test("a link's blob is served from memory for its time, and then read again", async () => {
  const bucket = { get: vi.fn(async () => null) };
  const cached = linkCache(String);
  const reads = [];
  for (const wait of [0, LIMITS.linkCacheMs - 1, 1, LIMITS.linkCacheMs * 100]) {
    vi.advanceTimersByTime(wait);
    await cached(bucket, "key", { waitUntil() {} });
    reads.push(bucket.get.mock.calls.length);
  }
  expect(reads).toEqual([1, 1, 2, 3]);
});

test("a model may be silent for its time again and again, and is then hung up on", async () => {
  const model = { cancel: vi.fn() };
  const start = (body) => Object.assign(model, { body });
  const stream = new ReadableStream({ type: "bytes", start, cancel: model.cancel });
  const heard = Array.fromAsync(readEventData(new Response(stream)));
  for (const n of [1, 2, 3]) {
    await vi.advanceTimersByTimeAsync(LIMITS.modelSilenceMs);
    model.body.enqueue(new TextEncoder().encode(`data: ${n}\n\n`));
  }
  await vi.advanceTimersByTimeAsync(LIMITS.modelSilenceMs * 1.1);
  expect(model.cancel).toHaveBeenCalled();
  expect((await heard).flat()).toEqual(["1", "2", "3"]);
});
