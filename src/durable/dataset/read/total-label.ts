import { NO_VALUE } from "../columns/formats.ts";
import { startOf } from "./header.ts";
import type { Cell } from "./source.ts";

const WORD =
  "(grand |sub-?)?totals?|sum|(zwischen)?summe|gesamt(summe|ergebnis)?|totale|totaal|小計|合計|小计|合计|总计";
const AT_AN_END = new RegExp(`^(${WORD})(:|\\s|$)|\\s(${WORD}):?$`, "i");
/** Alone, these are also a company, a kind of loss or a function. */
const EVERYDAY = /^(total|sum)$/i;
/** A subtotal's label may follow the names of its groups. */
const LABEL_COLUMNS = 3;
const HEADINGS_REMEMBERED = 20;

/** The cell by which a row calls itself a total. "Total Recall" does, so the figures must decide. */
export interface Label {
  at: number;
  /** What it is the total of: "North" in "North Total". */
  group: string;
  /** Nothing but a total is called so, as with "Grand total". */
  isPlain: boolean;
}

/** A label counts only if nothing but figures follows it. */
export function labelOf(cells: Cell[]): Label | undefined {
  for (let at = 0, filled = 0; at < cells.length && filled < LABEL_COLUMNS; at++) {
    const cell = cells[at];
    if (cell === "") continue;
    filled++;
    if (typeof cell !== "string" || !AT_AN_END.test(cell)) continue;
    if (cells.slice(at + 1).some(isWord)) continue;
    const group = cell.replace(AT_AN_END, "").trim();
    return { at, group, isPlain: group === "" && !EVERYDAY.test(cell) };
  }
  return undefined;
}

const isWord = (cell: Cell): boolean =>
  typeof cell === "string" && /\p{L}{4}/u.test(cell) && !NO_VALUE.test(cell);

/** What the rows so far were called. A total names only that, where a record brings a name of its own. */
export class NamesAbove {
  /** The last value in each column. */
  readonly #latest: Cell[] = [];
  readonly #headings: Cell[] = [];

  /** A row without figures may head a group, as "Income" does for "Total Income". */
  add(cells: Cell[], isHeading: boolean): void {
    for (let at = 0; at < cells.length; at++)
      this.#latest[at] = cells[at] || (this.#latest[at] ?? "");
    if (isHeading && this.#headings.push(cells[startOf(cells)] ?? "") > HEADINGS_REMEMBERED)
      this.#headings.shift();
  }

  has(group: string): boolean {
    const wanted = group.toLowerCase().replace(/^(for|of) /, "");
    return [...this.#latest, ...this.#headings].some((name) => `${name}`.toLowerCase() === wanted);
  }

  /** As in "Claim 7, Total, 300", where the word is the kind of loss. */
  isNewRecord(cells: Cell[], { at, isPlain }: Label): boolean {
    const isNew = (cell: Cell, column: number) => cell !== "" && cell !== this.#latest[column];
    return !isPlain && cells.slice(0, at).some(isNew);
  }
}
