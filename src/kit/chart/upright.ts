import { html, type Markup } from "../html.ts";
import { COMPACT, formatter } from "../numbers.ts";
import { bottomLabels, type Plot, plotArea } from "./axes.ts";
import { target, text, tooltip, widest } from "./labels.ts";
import { visibleIndexes } from "./scale.ts";
import { type ChartSpec, type Picture, readSeries } from "./spec.ts";
import { type Layer, toLayers } from "./stack.ts";

interface Mark {
  x: number;
  start: number;
  end: number;
}

function marksOf({ starts, ends }: Layer, plot: Plot, x: (index: number) => number): Mark[] {
  return visibleIndexes(ends, plot.width).map((i) => ({
    x: x(i),
    start: Math.max(plot.top, Math.min(plot.bottom, plot.y(starts[i] ?? 0))),
    end: plot.y(ends[i] ?? NaN),
  }));
}

const isPresent = (mark: Mark) => !Number.isNaN(mark.end);

function bars(marks: Mark[], offset: number, width: number): Markup[] {
  return marks
    .filter(isPresent)
    .map(
      ({ x, start, end }) =>
        html`<rect x="${x + offset}" y="${Math.min(start, end)}" width="${width}" height="${Math.abs(end - start)}" rx="${Math.min(3, width / 4)}"/>`,
    );
}

/** A missing value breaks the line. A point on its own gets a dot, or it would not be seen. */
function line(marks: Mark[], filled: boolean): Markup[] {
  const runs: Mark[][] = [[]];
  for (const mark of marks) isPresent(mark) ? runs.at(-1)?.push(mark) : runs.push([]);
  return runs.map((run) => {
    const edge = run.map(({ x, end }) => html`${x},${end} `);
    const base = run.map(({ x, start }) => html`${x},${start} `).reverse();
    const dotted = marks.length < 16 || run.length === 1;
    const dots = dotted && run.map(({ x, end }) => html`<circle cx="${x}" cy="${end}" r="3"/>`);
    return html`${filled && html`<polygon points="${edge}${base}"/>`}<polyline points="${edge}"/>${dots}`;
  });
}

/** Where each label lies from 0 to 1. Along a line, rising numbers keep their true distances. */
function spread(labels: string[], bar: boolean): number[] {
  const numbers = labels.map((label) => Number(label || NaN));
  const [first = 0, last = 0] = [numbers[0], numbers.at(-1)];
  if (bar || labels.length < 2) return labels.map((_, i) => (i + 0.5) / labels.length);
  const rising = numbers.every((n, i) => Number.isFinite(n) && n > (numbers[i - 1] ?? -Infinity));
  return numbers.map((n, i) => (rising ? (n - first) / (last - first) : i / (labels.length - 1)));
}

/** Bars, lines and areas. */
export function drawUpright(spec: ChartSpec, bar: boolean): Picture {
  const { labels, series } = readSeries(spec);
  const layers = toLayers(series, spec.stacked);
  const fromZero = bar || (spec.type === "area" && !spec.min);
  const plot = plotArea(spec, series, [fromZero ? 0 : NaN, ...layers.flatMap(({ ends }) => ends)]);
  const inset = bar ? 0 : 12;
  const span = plot.width - plot.left - 2 * inset;
  const shares = spread(labels, bar);
  const x = (i: number) => plot.left + inset + span * (shares[i] ?? 0);
  const band = span / labels.length;
  const abreast = spec.stacked ? 1 : layers.length;
  const slot = Math.min(56, (band * 0.72) / abreast);

  const marks = layers.map((layer, n) => {
    const points = marksOf(layer, plot, x);
    const offset = slot * ((n % abreast) - abreast / 2 + 0.04);
    const shapes = bar
      ? bars(points, offset, Math.max(1, slot * 0.92))
      : line(points, spec.type === "area");
    return html`<g class="${layer.hue}">${shapes}</g>`;
  });

  const values = bar && series.length === 1 && band > 24 ? (series[0]?.values ?? []) : [];
  const figures = values.map(formatter(spec, COMPACT));
  const captions =
    widest(figures) < band &&
    figures.map((figure, i) =>
      text(x(i), plot.y(Math.max(0, values[i] || 0)) - 10, figure, "v-middle v-strong"),
    );

  const format = formatter(spec);
  const stride = Math.ceil(4 / band);
  const targets = () =>
    labels.map((label, i) => {
      if (i % stride) return false;
      const from = i ? (x(i - stride) + x(i)) / 2 : plot.left;
      const to = i + stride < labels.length ? (x(i) + x(i + stride)) / 2 : plot.width;
      const entries = series.map((one) => ({ ...one, value: format(one.values[i] ?? NaN) }));
      const area = html`<rect x="${from}" y="${plot.top}" width="${to - from}" height="${plot.bottom - plot.top}"/>`;
      return target(i, area, tooltip([x(i), plot.top], label, entries, plot));
    });

  const axis = bottomLabels(plot, labels, x);
  return { height: plot.height, shapes: html`${plot.shapes}${marks}${captions}${axis}`, targets };
}
