import { isFigure, isYear, startOf } from "../header.ts";
import type { Cell } from "../source.ts";

const LAST_ROW = 2 ** 21;
const HEADING_ROWS = 40;
/** Under any other heading, 2000 may be a fee. */
const YEARS = /\b(years?|yr|fy|season|period|cohort|jahr|année|año|anno|ano|jaar)\b|年/i;

/** The cells of a sheet that are merged downward. */
export class Merges {
  size = 0;
  /** For each column, `top * LAST_ROW + bottom` of each, since a million objects would not fit. */
  readonly #spans = new Map<number, number[]>();

  add(column: number, top: number, bottom: number): void {
    const spans = this.#spans.get(column) ?? [];
    spans.push(top * LAST_ROW + bottom);
    this.#spans.set(column, spans);
    this.size++;
  }

  /**
   * A function to call with each row in turn. It repeats a merged label in the rows that it covers.
   * A merged figure is not repeated, since sums would count it again, and `onFigure` hears of it.
   */
  filler(onFigure: () => void): (cells: Cell[], line: number) => void {
    const columns = Array.from(this.#spans, ([at, spans]) => ({
      at,
      ahead: spans.toSorted((a, b) => b - a),
      label: "" as Cell,
      bottom: 0,
      holdsYears: false,
    }));
    return (cells, line) => {
      // A record that is merged over two rows in every column is still one record.
      if (cells.length === 0) return;
      for (const column of columns) {
        const { at, ahead } = column;
        const heading = line <= HEADING_ROWS && cells[at];
        column.holdsYears ||= typeof heading === "string" && YEARS.test(heading);
        while ((ahead.at(-1) ?? Infinity) < (line + 1) * LAST_ROW) {
          const span = ahead.pop() ?? 0;
          const cell = Math.floor(span / LAST_ROW) === line ? (cells[at] ?? "") : "";
          // A number that leads its row names it, as an order's does.
          const isLabel =
            startOf(cells) === at || (isYear(cell) ? column.holdsYears : !isFigure(cell));
          if (!isLabel) onFigure();
          column.label = isLabel ? cell : "";
          column.bottom = span % LAST_ROW;
        }
        if (line > column.bottom || column.label === "" || (cells[at] ?? "") !== "") continue;
        while (cells.length < at) cells.push("");
        cells[at] = column.label;
      }
    };
  }
}
