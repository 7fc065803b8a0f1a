import type { Errors } from "./errors.ts";

/** Long enough for the first animation frames and zero timers, where start-up errors show. */
const SETTLE_MS = 40;
/** A widget may draw late, such as when its storage has answered. */
const BLANK_PATIENCE_MS = 2500;
const DRAWS_ITSELF = "canvas, img, video, audio, input, select, textarea, button, svg *, math, hr";
const BLANK = "The widget shows nothing.";

const sleep = (ms: number) => new Promise((wake) => setTimeout(wake, ms));

/** Reports once the loaded widget has had its first moments. `pending` is what libraries draw. */
export async function sendFirstReport(
  errors: Errors,
  pending: () => unknown[],
  beforeReport: () => void,
): Promise<void> {
  await sleep(SETTLE_MS);
  await Promise.race([Promise.allSettled(pending()), sleep(BLANK_PATIENCE_MS)]);
  const deadline = performance.now() + BLANK_PATIENCE_MS;
  // In a frame that the host has hidden nothing has a size, which is no fault of the widget.
  while (
    !errors.any &&
    document.documentElement.clientWidth > 0 &&
    !showsSomething(document.body)
  ) {
    if (performance.now() > deadline) errors.add(BLANK);
    else await sleep(2 * SETTLE_MS);
  }
  beforeReport();
  errors.report();
}

function showsSomething(element: Element | null): boolean {
  if (!element) return false;
  const style = getComputedStyle(element);
  if (style.display === "none") return false;
  const { width, height } = element.getBoundingClientRect();
  if (width > 0 && height > 0 && style.visibility === "visible" && paints(element, style)) {
    return true;
  }
  return [...element.children, ...(element.shadowRoot?.children ?? [])].some(showsSomething);
}

function paints(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    element.matches(DRAWS_ITSELF) ||
    [...element.childNodes].some((node) => node instanceof Text && /\S/.test(node.data)) ||
    style.backgroundColor !== "rgba(0, 0, 0, 0)" ||
    style.backgroundImage !== "none" ||
    style.boxShadow !== "none" ||
    /[1-9]/.test(style.borderWidth) ||
    ["::before", "::after"].some((part) => getComputedStyle(element, part).content !== "none")
  );
}
