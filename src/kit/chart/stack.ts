import type { Series } from "./spec.ts";

/** A series whose marks run from `starts` to `ends`. */
export interface Layer extends Series {
  starts: number[];
  ends: number[];
}

/** Stacked, gains pile up from zero and losses hang down from it. */
export function toLayers(series: Series[], stacked?: boolean): Layer[] {
  const gains: number[] = [];
  const losses: number[] = [];
  return series.map((one) => {
    const starts: number[] = [];
    const ends = one.values.map((value, i) => {
      const pile = value < 0 ? losses : gains;
      const start = pile[i] ?? 0;
      starts.push(start);
      if (stacked) pile[i] = start + (value || 0);
      return start + value;
    });
    return { ...one, starts, ends };
  });
}
