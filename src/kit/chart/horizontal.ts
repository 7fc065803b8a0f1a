import { html } from "../html.ts";
import { extent, formatter } from "../numbers.ts";
import { legend, shorten, target, text, tooltip, widest } from "./labels.ts";
import { type ChartSpec, type Picture, readSeries } from "./spec.ts";
import { toLayers } from "./stack.ts";

const BAR = 14;

/** Each label has a line of its own above its bars, so a long one is legible on a phone. */
export function drawHorizontal(spec: ChartSpec): Picture {
  const { width, stacked } = spec;
  const { labels, series } = readSeries(spec);
  const layers = toLayers(series, stacked);
  const format = formatter(spec);
  const key = legend(series, width);
  const ends = layers.flatMap((layer) => layer.ends);
  const [low, high] = extent([0, spec.max ?? 0, ...ends]);
  const span = width - widest(ends.map(format)) - 12;
  const x = (value: number) => span * ((value - low) / (high - low) || 0);
  const pitch = 28 + BAR * (stacked ? 1 : layers.length);
  const height = Math.max(50, key.height + pitch * labels.length);

  const rows = labels.map((label, i) => {
    const top = key.height + pitch * i;
    const bars = layers.map(({ hue, starts, ends }, n) => {
      const [from, to] = extent([x(starts[i] ?? 0), x(ends[i] || 0)]);
      const y = top + 20 + (stacked ? 0 : BAR * n);
      const figure = !stacked && text(to + 6, y + 6, format(ends[i] ?? NaN), "v-strong");
      const size = Number.isNaN(ends[i]) ? 0 : to - from;
      return html`<rect class="${hue}" x="${from}" y="${y}" width="${size}" height="${BAR - 2}" rx="3"/>${figure}`;
    });
    const total = series.reduce((sum, { values }) => sum + (values[i] || 0), 0);
    const sum = stacked && text(width, top + 26, format(total), "v-end v-strong");
    return html`${text(0, top + 9, shorten(label, width))}${bars}${sum}`;
  });
  const targets = () =>
    labels.map((label, i) => {
      const top = key.height + pitch * i;
      const entries = series.map((one) => ({ ...one, value: format(one.values[i] ?? NaN) }));
      const area = html`<rect y="${top}" width="${width}" height="${pitch}"/>`;
      return target(i, area, tooltip([width / 2, top], label, entries, { width, height }));
    });
  return { height, shapes: html`${key.shapes}${rows}`, targets };
}
