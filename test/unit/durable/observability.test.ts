import { expect, test, vi } from "vitest";
import { EMPTY_TALLY, reportOf, tallyEvent } from "../../../src/agent/turn-report.ts";
import { publishReport } from "../../../src/durable/observability.ts";
import { NO_USAGE } from "../../../src/protocol/usage.ts";

const error = { code: "model_rejected", message: "It quoted the user." };
const turn = { status: "error", error, message: { type: "retry" }, parts: [], startedAt: 0 };
const tally = { ...EMPTY_TALLY, blocks: 4, invalidBlocks: 1, costMicros: 77 };
const report = (system) =>
  reportOf({ turn, tally, usage: NO_USAGE }, { tenant: "t", model: "m", prompt: { system } });

test("a report is one point, indexed by tenant, with its columns in their documented places", () => {
  const writeDataPoint = vi.fn();
  const { promptVersion, durationMs, ...rest } = report("a");
  publishReport({ TURN_REPORTS: { writeDataPoint } }, { ...rest, promptVersion, durationMs });
  expect(writeDataPoint).toHaveBeenCalledExactlyOnceWith({
    indexes: ["t"],
    blobs: ["t", "m", promptVersion, "error", "model_rejected"],
    doubles: [4, 1, 0.25, 0, 0, 0, 0, -1, durationMs, 0, 0, 0, 0, 77],
  });
});

test("the prompt's version changes when the prompt does, and only then", () => {
  expect(report("a").promptVersion).toBe(report("a").promptVersion);
  expect(report("a").promptVersion).not.toBe(report("b").promptVersion);
});

test("the breaker's layout is not counted as the model's blocks", () => {
  const event = { type: "block", data: { status: "ready" } };
  const tally = tallyEvent({ ...EMPTY_TALLY, isPaused: true }, event, 5);
  const paused = reportOf({ turn, tally, usage: NO_USAGE }, { prompt: {} });
  expect(paused).toMatchObject({ outcome: "paused", blocks: 0 });
  expect(paused.firstVisualMs).toBeUndefined();
});
