import * as z from "zod";

const micros = z.int().describe("Millionths of a dollar.");
const Day = z.iso.date().describe("A day in UTC.");

/** What a set of turns used, and how they went. */
export const Figures = z.object({
  costMicros: micros,
  estimatedMicros: micros.describe("The part of the cost that the model never got to report."),
  inputTokens: z.int(),
  outputTokens: z.int(),
  cacheReadTokens: z.int(),
  cacheWriteTokens: z.int(),
  turns: z.int(),
  failedTurns: z.int(),
  widgets: z.int(),
  brokenWidgets: z.int(),
  repairs: z.int(),
  blocks: z.int(),
  invalidBlocks: z.int(),
  visualTurns: z.int().describe("Turns that showed a widget or a block."),
  firstVisualTotalMs: z.int().describe("Their times to the first visual, added up."),
});
export type Figures = z.infer<typeof Figures>;

export const Health = z.object({
  invalidShare: z.number().describe("Of all blocks, from 0 to 1."),
  brokenShare: z.number().describe("Of all widgets."),
  failedShare: z.number().describe("Of all turns."),
  repairs: z.int(),
  meanFirstVisualMs: z.int().optional(),
  warning: z.string().optional().describe("About today and yesterday, whatever the range."),
});
export type Health = z.infer<typeof Health>;

/** This month's budget, whatever the range. */
export const BudgetStanding = z.object({
  budgetMicros: micros,
  spentMicros: micros,
  reservedMicros: micros.describe("Held for the model calls that are running."),
  runningTurns: z.int(),
  renewsAt: z.number(),
});
export type BudgetStanding = z.infer<typeof BudgetStanding>;

export const UsageRange = z.object({
  from: Day.optional().describe("By default, the first day of the month of `to`."),
  to: Day.optional().describe("Included. By default, today."),
});
export type UsageRange = z.infer<typeof UsageRange>;

export const UsageReport = z.object({
  from: Day,
  to: Day,
  month: BudgetStanding,
  total: Figures,
  health: Health,
  days: z.array(Figures.extend({ day: Day })).describe("Every day of the range, oldest first."),
  users: z
    .array(Figures.extend({ user: z.string().describe("Empty for those since removed.") }))
    .describe("Those who spent most, dearest first. The CSV export has everyone."),
});
export type UsageReport = z.infer<typeof UsageReport>;
