type Day = [year: number, month: number, day: number];

/** From today, to the first and last day. `Date.UTC` carries a day or month that is out of range. */
const RANGES: Record<string, (...today: Day) => [Day, Day?]> = {
  "Last 7 days": (y, m, d) => [[y, m, d - 6]],
  "Last 30 days": (y, m, d) => [[y, m, d - 29]],
  "This month": (y, m) => [[y, m, 1]],
  "Last month": (y, m) => [
    [y, m - 1, 1],
    [y, m, 0],
  ],
  "Last 12 months": (y, m) => [[y, m - 11, 1]],
};

export const PERIODS = Object.keys(RANGES);

export function queryFor(period: string): string {
  const now = new Date();
  const today: Day = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  const [from = today, to = today] = RANGES[period]?.(...today) ?? [];
  const iso = (day: Day) => new Date(Date.UTC(...day)).toISOString().slice(0, 10);
  return `?from=${iso(from)}&to=${iso(to)}`;
}
