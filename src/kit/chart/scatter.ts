import { html } from "../html.ts";
import { formatter, toNumber } from "../numbers.ts";
import { cellText } from "../rows.ts";
import { bottomLabels, plotArea } from "./axes.ts";
import { shorten, target, text, tooltip } from "./labels.ts";
import { niceScale } from "./scale.ts";
import { type ChartSpec, hasValues, type Picture, readSeries } from "./spec.ts";

const MOST_TOOLTIPS = 400;

/** The first column is x, unless it holds names: then the second is. The rest are series of y. */
export function drawScatter(spec: ChartSpec): Picture {
  const [names = [], ...rows] = spec.data;
  const column = +rows.some(([first]) => first && Number.isNaN(toNumber(first)));
  const { labels, series } = readSeries(spec, column + 1);
  const xs = rows.map((row) => toNumber(row[column]));
  const ys = series.flatMap(({ values }) => values);
  const plot = plotArea(spec, series, ys, 14);
  const { ticks, share } = niceScale(xs, { locale: spec.locale });
  const at = (part = 0) => plot.left + part * (plot.width - plot.left - 12);
  const format = formatter(spec);
  const xName = cellText(names[column]);

  const dots = series.map((one) => {
    // Of the points that fall on one spot, only the first can be seen.
    const spots = new Set<number>();
    return one.values.flatMap((value, row) => {
      const [x, y] = [at(share(xs[row] ?? NaN)), plot.y(value)];
      const spot = Math.round(x / 3) * 1e4 + Math.round(y / 3);
      if (Number.isNaN(spot) || spots.has(spot)) return [];
      spots.add(spot);
      return { one, row, x, y, value };
    });
  });
  const all = dots.flat();
  const sparse = all.length <= MOST_TOOLTIPS;
  const marks = all.map(
    ({ one, x, y }) => html`<circle class="${one.hue}" cx="${x}" cy="${y}" r="${sparse ? 4 : 2}"/>`,
  );
  const targets = () =>
    (sparse ? all : []).map(({ one, row, x, y, value }) => {
      const position = `${xName}: ${rows[row]?.[column]}`;
      const title = column ? `${labels[row]} · ${position}` : position;
      const tip = tooltip([x, y], title, [{ ...one, value: format(value) }], plot);
      return target(row, html`<circle cx="${x}" cy="${y}" r="10"/>`, tip);
    });

  const tickTexts = ticks.map((tick) => tick.text);
  const axis = hasValues(series) && bottomLabels(plot, tickTexts, (i) => at(ticks[i]?.share));
  const titles = [
    text(plot.width, plot.height - 5, shorten(xName, plot.width), "v-end"),
    series.length === 1 && text(0, 8, shorten(cellText(names[column + 1]), plot.width)),
  ];
  return { height: plot.height, shapes: html`${plot.shapes}${axis}${titles}${marks}`, targets };
}
