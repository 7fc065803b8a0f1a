import { html, type Markup } from "../html.ts";
import { cellText } from "../rows.ts";
import { drawRows } from "../table.ts";
import { drawHorizontal } from "./horizontal.ts";
import { widest } from "./labels.ts";
import { drawPie } from "./pie.ts";
import { drawScatter } from "./scatter.ts";
import type { ChartSpec, Picture } from "./spec.ts";
import { drawUpright } from "./upright.ts";

const MOST_HORIZONTAL_BARS = 60;

/** Bars turn sideways when their names would not fit under them. Dates stay in a row. */
function liesSideways({ data, width, horizontal }: ChartSpec): boolean {
  const labels = data.slice(1).map((row) => cellText(row[0]));
  if (labels.length > MOST_HORIZONTAL_BARS) return false;
  const room = Math.max(36, Math.min(width / 4, (width - 50) / labels.length));
  const dated = labels.every((label) => /^\d|\d{4}$/.test(label));
  return horizontal || (!dated && widest(labels) > room);
}

function draw(spec: ChartSpec): Picture {
  if (spec.type === "pie") return drawPie(spec);
  if (spec.type === "scatter") return drawScatter(spec);
  if (spec.type === "line" || spec.type === "area") return drawUpright(spec, false);
  return liesSideways(spec) ? drawHorizontal(spec) : drawUpright(spec, true);
}

/**
 * A chart, and its data as a table for screen readers. Style it with figures.css.
 * `pictureOnly` leaves out that table and the tooltips, which are most of the markup.
 *
 * @example drawChart({ type: "line", width: 600, data: [["Day", "Visits"], ["Mon", 12]] }).markup
 */
export function drawChart(spec: ChartSpec, pictureOnly?: boolean): Markup {
  const { label, data, locale, width } = spec;
  const { height, shapes, targets } = draw(spec);
  const caption = label && html`<figcaption>${label}</figcaption>`;
  const name = label || data[0]?.join(", ") || "…";
  const picture = html`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${name}">${shapes}${!pictureOnly && targets()}</svg>`;
  return html`<figure class="v-chart">${caption}${picture}<div class="v-unseen">${!pictureOnly && drawRows({ data, locale })}</div></figure>`;
}
