import type { Sort } from "./table.ts";

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Lets the arrow keys move a chart's tooltip from one point to the next. */
export function moveTooltip(chart: Element, event: KeyboardEvent): void {
  const move = MOVES[event.key];
  if (!move) return;
  event.preventDefault();
  const targets = [...chart.querySelectorAll(".v-target")];
  const index = targets.findIndex((target) => target.matches(".v-current"));
  hideTooltip(chart);
  targets.at((index + move) % targets.length)?.classList.add("v-current");
}

export function hideTooltip(chart: Element): void {
  chart.querySelector(".v-current")?.classList.remove("v-current");
}

/** The order after a click on a column's heading. */
export function nextSort(sort: Sort | undefined, column: number): Sort {
  return { column, descending: column === sort?.column && !sort.descending };
}
