import { extent, formatter, type NumberStyle } from "../numbers.ts";

/** An axis that ends on round numbers and covers every value, whatever `min` and `max` ask for. */
export function niceScale(values: number[], style: NumberStyle & { min?: number; max?: number }) {
  let [low, high] = extent([...values, style.min ?? NaN, style.max ?? NaN]);
  const flat = high - low <= Math.abs(high) * 1e-12 + 1e-300;
  if (flat) [low, high] = extent([0, Math.abs(high) > 1e-300 ? high : 1]);
  const rough = high / 6 - low / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const count = Math.ceil(high / step - 1e-9) - first;
  const notation = Math.max(high, -low) < 1e4 ? "standard" : "compact";
  const format = formatter(style, { notation, maximumSignificantDigits: 12 });
  return {
    ticks: Array.from({ length: count + 1 }, (_, i) => ({
      share: i / count,
      text: format((first + i) * step),
    })),
    /** Where a value lies along the axis, from 0 to 1. */
    share: (value: number) => (value / step - first) / count,
  };
}

/** The indexes worth drawing in so many pixels: the lowest and the highest value of each. */
export function visibleIndexes(values: number[], pixels: number): number[] {
  const size = Math.ceil(values.length / pixels);
  const kept = new Set<number>();
  for (let start = 0; start < values.length; start += size) {
    const run = values.slice(start, start + size);
    for (const value of extent(run)) kept.add(start + Math.max(0, run.indexOf(value)));
  }
  return [...kept].sort((a, b) => a - b);
}
