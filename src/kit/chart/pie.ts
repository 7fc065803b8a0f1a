import { html } from "../html.ts";
import { COMPACT, formatter } from "../numbers.ts";
import { entry, target, text, tooltip } from "./labels.ts";
import { type ChartSpec, hasValues, hueClass, type Picture, readSeries } from "./spec.ts";

const MOST_SLICES = 10;
const SIZE = 180;
const LINE = 24;

interface Slice {
  name: string;
  value: number;
  row: number;
}

/** A ring cannot show a negative or missing value. The legend still lists it, with no share. */
const sizeOf = (slices: Slice[]) =>
  slices.reduce((sum, { value }) => sum + Math.max(0, value || 0), 0);

function mergeSmallest(slices: Slice[]): Slice[] {
  if (slices.length <= MOST_SLICES) return slices;
  const largest = slices.toSorted((a, b) => (b.value || 0) - (a.value || 0));
  const rest = largest.splice(MOST_SLICES - 1);
  return [...largest, { name: `… +${rest.length}`, value: sizeOf(rest), row: -1 }];
}

export function drawPie(spec: ChartSpec): Picture {
  const { width, locale } = spec;
  const { labels, series } = readSeries(spec);
  const slices = mergeSmallest(
    labels.map((name, row) => ({ name, row, value: series[0]?.values[row] ?? NaN })),
  );
  const total = sizeOf(slices);
  const format = formatter(spec);
  const percent = formatter({ locale, suffix: "%" }, { maximumFractionDigits: 0 });

  const beside = width > 440;
  const listWidth = beside ? Math.min(300, width - SIZE - 32) : width;
  const listHeight = LINE * slices.length;
  const height = beside ? Math.max(SIZE, listHeight) : SIZE + 12 + listHeight;
  const x = beside ? (width - listWidth - 32) / 2 : width / 2;
  const y = (beside ? height : SIZE) / 2;
  const listLeft = beside ? x + SIZE / 2 + 32 : 0;
  const listTop = beside ? y - listHeight / 2 : SIZE + 12;

  let turned = 0;
  const parts = slices.map((slice, i) => {
    const share = sizeOf([slice]) / total || 0;
    const hue = hueClass(spec, i);
    const arc = html`<circle class="v-slice ${hue}" cx="${x}" cy="${y}" r="74" pathLength="360" stroke-dasharray="${Math.max(share * 360 - 1, share * 180)} 360" transform="rotate(${turned * 360 - 90} ${x} ${y})"/>`;
    turned += share;
    const portion = share && spec.suffix !== "%" ? ` · ${percent(share * 100)}` : "";
    const item = { name: slice.name, hue, value: format(slice.value) + portion };
    const tip = tooltip([x, y], slice.name, [{ ...item, name: "" }], { width, height });
    return {
      shapes: html`${arc}${entry(listLeft, listTop + LINE * (i + 0.5), listWidth, item)}`,
      target: target(slice.row, arc, tip),
    };
  });
  const sum = total < 1e6 ? format(total) : formatter(spec, COMPACT)(total);
  const centre = hasValues(series) && text(x, y, sum, "v-middle v-strong v-total");
  return {
    height,
    shapes: html`${centre}${parts.map((part) => part.shapes)}`,
    targets: () => parts.map((part) => part.target),
  };
}
