import { LIMITS } from "../../protocol/limits.ts";
import type { BudgetStanding, UsageReport } from "../../protocol/spending.ts";
import { currentWarning, healthOf } from "./health.ts";
import { dayOf, nextDayAt } from "./periods.ts";
import { NO_FIGURES, type Range, type UsageBook } from "./usage-book.ts";

export function usageReportOf(book: UsageBook, range: Range, month: BudgetStanding): UsageReport {
  const total = book.total(range);
  const busyDays = new Map(book.byDay(range).map((figures) => [figures.day, figures]));
  return {
    ...range,
    month,
    total,
    health: { ...healthOf(total), warning: currentWarning(book) },
    days: daysIn(range).map((day) => busyDays.get(day) ?? { day, ...NO_FIGURES }),
    users: book.byUser(range, LIMITS.usersPerUsageReport),
  };
}

function daysIn({ from, to }: Range): string[] {
  const days: string[] = [];
  for (let day = from; day !== to; day = dayOf(nextDayAt(day))) days.push(day);
  return [...days, to];
}
