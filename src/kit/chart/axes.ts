import { html, type Markup } from "../html.ts";
import { legend, shorten, text, widest } from "./labels.ts";
import { niceScale } from "./scale.ts";
import { type ChartSpec, hasValues, type Series } from "./spec.ts";

/** The legend, the value axis and its grid: what every upright chart is drawn on. */
export function plotArea(spec: ChartSpec, series: Series[], values: number[], margin = 0) {
  const { width, height = 260 } = spec;
  const key = legend(series, width);
  const scale = niceScale(values, spec);
  const left = widest(scale.ticks.map((tick) => tick.text)) + 12;
  const top = key.height + 18 + margin;
  const bottom = Math.max(top + 60, height - 24 - margin);
  const at = (share: number) => bottom - share * (bottom - top);
  const isNumbered = hasValues(series);
  const grid = scale.ticks.map(
    (tick) =>
      html`<path class="v-rule" d="M${left} ${at(tick.share)}H${width}"/>${isNumbered && text(left - 8, at(tick.share), tick.text, "v-end")}`,
  );
  return {
    left,
    top,
    bottom,
    width,
    height: bottom + 24 + margin,
    y: (value: number) => at(scale.share(value)),
    shapes: html`${key.shapes}${grid}`,
  };
}

export type Plot = ReturnType<typeof plotArea>;

/** Labels under the plot: as many as fit, at even intervals. */
export function bottomLabels(plot: Plot, labels: string[], x: (index: number) => number): Markup {
  const room = Math.min(widest(labels), plot.width / 4);
  let free = -Infinity;
  const shown = labels.map((label, i) => {
    const centre = Math.min(x(i), plot.width - room / 2);
    if (centre < free) return false;
    free = x(i) + room + (labels.length > 12 ? 20 : 4);
    return text(centre, plot.bottom + 16, shorten(label, room), "v-middle");
  });
  return html`${shown}`;
}
