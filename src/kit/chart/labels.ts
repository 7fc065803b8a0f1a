import { html, type Markup } from "../html.ts";
import { extent } from "../numbers.ts";
import type { Drawing } from "./spec.ts";

/** An estimate for 12 px text, since a server cannot measure. CJK and emoji are full width. */
function textWidth(text: string): number {
  let width = 0;
  for (const letter of text) width += letter > "\u2e7f" ? 12.5 : /[A-Zmw%]/.test(letter) ? 9 : 7;
  return width;
}

export const widest = (texts: string[]): number => extent(texts.map(textWidth))[1];

export function shorten(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  let kept = "";
  for (const letter of text) {
    if (textWidth(kept + letter) > width - 12) break;
    kept += letter;
  }
  return `${kept}…`;
}

export function text(x: number, y: number, content: string, kind = ""): Markup {
  return html`<text x="${x}" y="${y}" class="${kind}">${content}</text>`;
}

export interface Entry {
  name: string;
  hue: string;
  value?: string;
}

/** A coloured dot and a name, with any value at the far end. */
export function entry(x: number, y: number, width: number, { name, hue, value = "" }: Entry) {
  const label = text(x + 14, y, shorten(name, width - 20 - textWidth(value)));
  const figure = value && text(x + width, y, value, "v-end v-strong");
  return html`<circle class="${hue}" cx="${x + 4}" cy="${y}" r="4"/>${label}${figure}`;
}

export function legend(entries: Entry[], width: number): Drawing {
  if (entries.length < 2) return { height: 0, shapes: html`` };
  let [x, y] = [0, 8];
  const items = entries.map((item) => {
    const size = textWidth(item.name) + 28;
    if (x && x + size > width) [x, y] = [0, y + 20];
    x += size;
    return entry(x - size, y, width, item);
  });
  return { height: y + 16, shapes: html`${items}` };
}

/** A box beside a point that stays inside the chart. CSS shows it, so it needs no script. */
export function tooltip(
  [x, y]: [number, number],
  title: string,
  entries: Entry[],
  chart: { width: number; height: number },
): Markup {
  const lines = entries.slice(0, Math.max(1, (chart.height - 36) / 18));
  const content = widest([title, ...lines.map(({ name, value }) => `${name}____${value}`)]);
  const width = Math.min(content + 22, chart.width);
  const height = 32 + 18 * lines.length;
  const left = Math.max(0, x + 12 + width > chart.width ? x - 12 - width : x + 12);
  const top = Math.max(0, Math.min(y, chart.height - height));
  const heading = text(10, 16, shorten(title, width - 20), "v-strong");
  const rows = lines.map((line, i) => entry(10, 34 + 18 * i, width - 20, line));
  return html`<g class="v-tip" transform="translate(${left} ${top})"><rect width="${width}" height="${height}" rx="8"/>${heading}${rows}</g>`;
}

/** What the pointer can pick: `area` catches it, and `row` counts from the first row of values. */
export function target(row: number, area: Markup, tip: Markup): Markup {
  return html`<g class="v-target" data-row="${row}">${area}${tip}</g>`;
}
