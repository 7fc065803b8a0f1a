import { widgetOriginFor } from "../protocol/widget-url.ts";

/** Whether `url` is on `WIDGET_ORIGIN`, where a `*` stands for all or part of one label. */
export function isWidgetOrigin(url: string, pattern: string): boolean {
  const { origin } = new URL(url);
  // A URL cannot hold the `*`, and only a URL settles case, default ports and a last slash.
  const mark = "any-widget";
  const [before = "", after] = new URL(widgetOriginFor(pattern, mark)).origin.split(mark);
  if (after === undefined) return origin === before;
  const label = origin.slice(before.length, origin.length - after.length);
  return origin === before + label + after && /^[\w-]+$/.test(label);
}
