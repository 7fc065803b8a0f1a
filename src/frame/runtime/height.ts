import { LIMITS } from "../../protocol/limits.ts";
import { frameHeight, isFilling, VIEWPORT_HEIGHT } from "./viewport.ts";

/** An off-screen frame gets no ResizeObserver calls, so changes are also measured on a timer. */
const MEASURE_DELAY_MS = 100;
/** This many changes in a row, each in step with the frame's own, look like a chase. */
const MOST_ECHOES = 4;
const EMPTY_FLOW = 8;

export interface Height {
  measure(): void;
  measureSoon(): void;
}

/** Keeps `report` told of the height that the widget's content needs. */
export function watchHeight(report: (height: number) => void): Height {
  const root = document.documentElement;
  let wanted = 0;
  let lastFrameHeight = frameHeight();
  let echoes = 0;
  let timer: number | undefined;

  function measure(): void {
    clearTimeout(timer);
    timer = undefined;
    if (isFilling() || !document.body) return;
    const height = Math.min(contentHeight(wanted), LIMITS.widgetMaxHeight + 1);
    const resized = frameHeight() !== lastFrameHeight;
    lastFrameHeight = frameHeight();
    if (height === wanted) return;
    wanted = height;

    echoes = resized && document.readyState === "complete" ? echoes + 1 : 0;
    root.toggleAttribute("data-scrolls", echoes > MOST_ECHOES || height > LIMITS.widgetMaxHeight);
    if (echoes < MOST_ECHOES) report(height);
    // A transition also moves in step with the frame, but it is over after a pause.
    if (echoes === MOST_ECHOES) setTimeout(() => report(wanted), 2 * MEASURE_DELAY_MS);
  }

  function measureSoon(): void {
    timer ??= setTimeout(measure, MEASURE_DELAY_MS);
  }

  const observer = new ResizeObserver(measure);
  observer.observe(root);
  observer.observe(document.body);
  for (const type of ["resize", "transitionend", "animationend"]) {
    addEventListener(type, measureSoon, true);
  }
  return { measure, measureSoon };
}

function contentHeight(previous: number): number {
  const { body, documentElement: root } = document;
  const flow = root.getBoundingClientRect().height;
  const scrollbar = frameHeight() - root.clientHeight;
  let height = flow;
  // What is positioned outside the flow needs room too. The root's scrollHeight would tell of it,
  // but never falls below the frame's height; the body's does, while it is the containing block.
  if (root.scrollHeight > Math.max(flow, root.clientHeight) + 1 || previous > flow + 1) {
    root.toggleAttribute("data-measuring", true);
    height = Math.max(flow, body.getBoundingClientRect().top + window.scrollY + body.scrollHeight);
    root.toggleAttribute("data-measuring", false);
  }
  const isAllPositioned = flow < EMPTY_FLOW && [...body.children].some(isPositioned);
  if (height < VIEWPORT_HEIGHT && (isAllPositioned || hasOverlay())) height = VIEWPORT_HEIGHT;
  return Math.ceil(height + Math.max(0, scrollbar));
}

function isPositioned(element: Element): boolean {
  const { position, display } = getComputedStyle(element);
  return /fixed|absolute/.test(position) && display !== "none" && element.clientWidth > 1;
}

/** A dialog, or a layer over the whole frame, adds nothing to the flow but needs a viewport. */
function hasOverlay(): boolean {
  const coversFrame = (element: Element) =>
    getComputedStyle(element).position === "fixed" && element.clientHeight >= frameHeight() - 1;
  return !!document.querySelector(":modal") || document.elementsFromPoint(1, 1).some(coversFrame);
}
