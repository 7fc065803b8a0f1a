import type { Chart, Plugin } from "chart.js";

/** What a canvas measures when nobody has sized it. */
const UNSIZED_HEIGHT = 150;
const USUAL_HEIGHT = 300;
const TRIAL_HEIGHT = 5000;

const firstHeights = new WeakMap<Chart, number>();

/**
 * Without an aspect ratio, a chart takes its parent's height. If the parent in turn takes the
 * chart's and a heading's, the two grow without end. Such a chart is given a height.
 */
export const steadyHeight: Plugin = {
  id: "vitrine-height",
  beforeInit(chart) {
    firstHeights.set(chart, chart.height);
  },
  resize(chart) {
    const { canvas, options } = chart;
    if (options.maintainAspectRatio || !outgrowsItsParent(canvas)) return;
    const given = firstHeights.get(chart);
    const height = given && given !== UNSIZED_HEIGHT ? given : USUAL_HEIGHT;
    canvas.style.minHeight = canvas.style.maxHeight = `${height}px`;
  },
};

function outgrowsItsParent(canvas: HTMLCanvasElement): boolean {
  const { parentElement: parent, style } = canvas;
  if (!parent) return false;
  const { height } = style;
  style.height = `${TRIAL_HEIGHT}px`;
  const { paddingTop, paddingBottom } = getComputedStyle(parent);
  const room = parent.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  style.height = height;
  return room > TRIAL_HEIGHT + 1;
}
