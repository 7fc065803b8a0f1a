import type { TurnReport } from "../../agent/turn-report.ts";
import type { Figures, Health } from "../../protocol/spending.ts";
import { DAY_MS, dayOf } from "./periods.ts";
import type { UsageBook } from "./usage-book.ts";

const INVALID_SHARE_TO_WARN_AT = 0.05;

/** What a turn adds, apart from its cost, which is charged call by call. */
export function figuresOf(report: TurnReport): Partial<Figures> {
  const { widgets, brokenWidgets, repairs, blocks, invalidBlocks, firstVisualMs } = report;
  return {
    turns: 1,
    failedTurns: Number(report.outcome === "error" || report.outcome === "paused"),
    widgets,
    brokenWidgets,
    repairs,
    blocks,
    invalidBlocks,
    visualTurns: Number(firstVisualMs !== undefined),
    firstVisualTotalMs: firstVisualMs,
  };
}

export function healthOf(figures: Figures): Health {
  const { visualTurns, firstVisualTotalMs } = figures;
  return {
    invalidShare: share(figures.invalidBlocks, figures.blocks),
    brokenShare: share(figures.brokenWidgets, figures.widgets),
    failedShare: share(figures.failedTurns, figures.turns),
    repairs: figures.repairs,
    meanFirstVisualMs: visualTurns > 0 ? Math.round(firstVisualTotalMs / visualTurns) : undefined,
  };
}

/** It looks at yesterday too, so that the first block after midnight does not decide alone. */
export function currentWarning(book: UsageBook): string | undefined {
  const now = Date.now();
  const { blocks, invalidBlocks } = book.total({ from: dayOf(now - DAY_MS), to: dayOf(now) });
  if (share(invalidBlocks, blocks) <= INVALID_SHARE_TO_WARN_AT) return undefined;
  return `${invalidBlocks} of ${blocks} blocks since yesterday were invalid, which is more than ${INVALID_SHARE_TO_WARN_AT * 100}%.`;
}

function share(part: number, whole: number): number {
  return whole && part / whole;
}
