import { labelOf, pivot, rowsOf } from "../../kit/results.ts";
import { type Cell, cellText, type Rows } from "../../kit/rows.ts";
import type { Query, QueryResult } from "../../protocol/query.ts";
import type { Listener } from "./feed.ts";
import { footnoteOf } from "./notes.ts";

type Figure = HTMLElement & { data: Rows; value: Cell };

/** A quick answer is drawn before the figure has begun to fade. */
const FADE = "opacity: 0.45; transition: opacity 0.2s 0.15s";

/** Draws a query's results in a chart, a table or a metric. */
export function bindFigure(element: Element, query: Query): Listener {
  const figure = element as Figure;
  // A change to the figure's own attributes would draw it again.
  const view = figure.shadowRoot?.firstElementChild as HTMLElement;
  const note = footnoteOf(figure);
  if (figure.hasAttribute("sets")) figure.addEventListener("pick", setControl);

  function show(rows: Rows, footnote: string): void {
    if (figure.matches("v-metric")) figure.value = rows[1]?.[0];
    else {
      figure.data = figure.matches("v-chart:not([type=scatter])") ? chartRows(rows, query) : rows;
      note.textContent = footnote;
    }
    view.ariaBusy = null;
    view.style.cssText = "";
  }

  return {
    draw: (result) => show(rowsFor(figure, result), footnoteFor(result, query)),
    outdate(state) {
      if (state === "failed") return show([], "");
      view.ariaBusy = "true";
      view.style.cssText = FADE;
    },
  };
}

/** Adds an option for each value of a query's first column, after those that the widget wrote. */
export function bindOptions(select: HTMLSelectElement): Listener {
  const own = [...select.children];
  const chosen = () => Array.from(select.selectedOptions, ({ value }) => value);
  return {
    draw(result) {
      const before = chosen();
      const [, ...rows] = rowsFor(select, result);
      const values = [...new Set(rows.map(([cell]) => cellText(cell)))].filter(Boolean);
      const options = values.map((one) => new Option(one, one, false, before.includes(one)));
      select.replaceChildren(...own, ...options);
      for (const option of select.options)
        if (before.includes(option.value)) option.selected = true;
      // A choice that is no longer on offer must stop filtering.
      if (before.some((value) => !chosen().includes(value))) announceInput(select);
    },
  };
}

function rowsFor(element: Element, result: QueryResult): Rows {
  const names = element.getAttribute("columns") ?? element.getAttribute("column");
  return rowsOf(result, names?.split("|"));
}

/** With two groups, the second gives the series. */
function chartRows(rows: Rows, { groupBy = [] }: Query): Rows {
  const wide = groupBy.length === 2 && rows[0]?.length === 3 ? pivot(rows) : rows;
  return wide.map(([label, ...values]) => [labelOf(label), ...values]);
}

function footnoteFor({ rows, truncated }: QueryResult, { limit }: Query): string {
  if (rows.length === 0) return "No rows match.";
  const isCutShort = truncated && rows.length !== limit;
  return isCutShort ? `Only the first ${rows.length.toLocaleString()} rows are shown.` : "";
}

/** Picking a chart's label gives it to a control, and picking it again takes it back. */
function setControl(event: Event): void {
  const name = (event.target as Element).getAttribute("sets") ?? "";
  const control = document.getElementsByName(name)[0] as HTMLInputElement | undefined;
  if (!control) return;
  const label = cellText((event as CustomEvent).detail.row[0]);
  control.value = control.value === label ? "" : label;
  announceInput(control);
}

function announceInput(control: Element): void {
  control.dispatchEvent(new Event("input", { bubbles: true }));
}
