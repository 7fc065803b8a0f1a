import { hasOutgrownFrame } from "./viewport.ts";

/** How long an element that is still open may wait for the rest of it. */
const PATIENCE_MS = 200;
/** A paint costs more the longer the page is, so what lands out of sight is written in batches. */
const UNSEEN_PATIENCE_MS = 1000;
const FINISHES_ELEMENT = /<\/(?!(?:b|i|em|strong|code|tspan|td|th)>)|\/>|<(?:input|img|hr)\b/i;

/**
 * Every write costs a layout and a paint, so a finished element is written at once, and a few more
 * letters or an empty container wait for one. Elements then also fade in with their content.
 */
export function pacedWriter(write: (html: string) => void) {
  let waiting = "";
  let timer: number | undefined;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    write(waiting);
    waiting = "";
  }

  return {
    flush,
    add(html: string): void {
      waiting += html;
      const isUnseen = hasOutgrownFrame();
      if (!isUnseen && FINISHES_ELEMENT.test(html)) flush();
      else if (html) timer ??= setTimeout(flush, isUnseen ? UNSEEN_PATIENCE_MS : PATIENCE_MS);
    },
  };
}
