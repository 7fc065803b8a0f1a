import { html, type Markup } from "./html.ts";
import { extent, formatter, MISSING, type NumberStyle } from "./numbers.ts";
import { type Cell, cellText } from "./rows.ts";

export interface MetricSpec extends NumberStyle {
  label?: string;
  /** A number is formatted. Text is shown as it is. */
  value?: Cell;
  /** A change that starts with its sign, such as `+4.2%`. */
  delta?: string;
  /** The direction of change that is good news. */
  good?: "up" | "down";
  note?: string;
  trend?: readonly number[];
}

function sparkline(values: readonly number[]): Markup {
  const [low, high] = extent(values);
  const points = values.map(
    (value, i) =>
      html`${(100 * i) / (values.length - 1)},${22 - 20 * ((value - low) / (high - low) || 0)} `,
  );
  return html`<svg viewBox="0 0 100 24" preserveAspectRatio="none" aria-hidden="true"><polyline points="${points}"/></svg>`;
}

/** One key figure. Style it with figures.css. */
export function drawMetric(spec: MetricSpec): Markup {
  const { label, value, delta = "", good, note } = spec;
  const shown = typeof value === "number" ? formatter(spec)(value) : cellText(value) || MISSING;
  const moved = /^[-−+].*[1-9]/.test(delta);
  const tone = moved && (delta.startsWith("+") === (good === "down") ? "v-bad" : "v-good");
  const footer = (delta || note) && html`<small><b class="${tone}">${delta}</b> ${note}</small>`;
  const trend = spec.trend?.filter(Number.isFinite) ?? [];
  const line = trend.length > 1 && sparkline(trend);
  return html`<div class="v-metric"><small>${label}</small><strong>${shown}</strong>${footer}${line}</div>`;
}
