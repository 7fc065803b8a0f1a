import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { callModel } from "../../src/agent/model-call.ts";
import { RenderReports } from "../../src/durable/conversation/turn/render-reports.ts";
import { WaitingLine } from "../../src/durable/ledger/waiting-line.ts";
import { Pace } from "../../src/durable/share/pace.ts";
import { LIMITS } from "../../src/protocol/limits.ts";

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
