import type { Markup } from "../html.ts";
import { type NumberStyle, toNumber } from "../numbers.ts";
import { cellText, type Rows } from "../rows.ts";

export interface ChartSpec extends NumberStyle {
  type?: "bar" | "line" | "area" | "pie" | "scatter";
  /** The first column holds the labels, and each further column is a series. */
  data: Rows;
  label?: string;
  /** In pixels. A chart is drawn for the width that it will have, so that its text keeps its size. */
  width: number;
  height?: number;
  min?: number;
  max?: number;
  stacked?: boolean;
  horizontal?: boolean;
  /** Names of hues, one for each series or slice. */
  colors?: readonly string[];
}

export interface Series {
  name: string;
  hue: string;
  /** NaN stands for a missing value. */
  values: number[];
}

export interface Drawing {
  height: number;
  shapes: Markup;
}

export interface Picture extends Drawing {
  /** What the pointer can pick, with the tooltips. */
  targets(): (Markup | false)[];
}

export const SERIES_HUES = "accent teal amber pink blue coral green purple red gray".split(" ");

export const hueClass = ({ colors }: ChartSpec, index: number): string =>
  `c-${colors?.[index] ?? SERIES_HUES[index % SERIES_HUES.length]}`;

/** Without any, a chart's frame holds its place, and numbers on it would mean nothing. */
export const hasValues = (series: Series[]): boolean =>
  series.some(({ values }) => values.some(Number.isFinite));

export function readSeries(spec: ChartSpec, firstColumn = 1) {
  const [names = [], ...rows] = spec.data;
  const series: Series[] = names.slice(firstColumn).map((name, i) => ({
    name: cellText(name),
    hue: hueClass(spec, i),
    values: rows.map((row) => toNumber(row[firstColumn + i])),
  }));
  return { labels: rows.map((row) => cellText(row[0])), series };
}
