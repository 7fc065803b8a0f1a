export const DAY_MS = 86_400_000;

/** Budgets run by the calendar in UTC. A day is `2027-01-31` and its month `2027-01`. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function monthOf(day: string): string {
  return day.slice(0, 7);
}

export function nextDayAt(day: string): number {
  return Date.parse(day) + DAY_MS;
}

export function nextMonthAt(day: string): number {
  const date = new Date(day);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1);
}
