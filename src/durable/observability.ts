import type { TurnReport } from "../agent/turn-report.ts";
import type { Env } from "./env.ts";

// Analytics Engine knows columns by position (blob1, double1), so only ever add to the end.
const BLOBS = ["tenant", "model", "promptVersion", "outcome", "error"] as const;
const DOUBLES = [
  "blocks",
  "invalidBlocks",
  "invalidShare",
  "widgets",
  "brokenWidgets",
  "toolCalls",
  "repairs",
  "firstVisualMs",
  "durationMs",
  "inputTokens",
  "outputTokens",
  "cacheReadTokens",
  "cacheWriteTokens",
  "costMicros",
] as const;

/** A point has no null among its numbers, and zero would pass for a very quick turn. */
const NONE = -1;

/** One log line and one Analytics Engine point. */
export function publishReport(env: Pick<Env, "TURN_REPORTS">, report: TurnReport): void {
  console.log(JSON.stringify({ event: "turn", ...report }));
  env.TURN_REPORTS?.writeDataPoint({
    indexes: [report.tenant],
    blobs: BLOBS.map((column) => report[column] ?? null),
    doubles: DOUBLES.map((column) => report[column] ?? NONE),
  });
}
