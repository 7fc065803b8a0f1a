import { NO_VALUE } from "../columns/formats.ts";
import { type DecimalMark, readNumber } from "../columns/numbers.ts";
import type { Row } from "./header.ts";
import type { Cell } from "./source.ts";

const WORD =
  "(grand |sub-?)?totals?|sum|(zwischen)?summe|gesamt(summe|ergebnis)?|totale|totaal|小計|合計|小计|合计|总计";
const AT_AN_END = new RegExp(`^(${WORD})(:|\\s|$)|\\s(${WORD}):?$`, "i");
/** A subtotal's label may follow the names of its groups. */
const LABEL_COLUMNS = 3;
/** How many subtotals back the rows of a higher one may begin. */
const GROUPS_REMEMBERED = 100;
/** Rounding explains no greater difference than this, however many rows there are. */
const ROUNDING_SHARE = 1e-3;

/** The cell by which a row calls itself a total. "Total Recall" does, so the figures must decide. */
export interface Label {
  at: number;
  /** What it is the total of: "North" in "North Total". */
  group: string;
}

/** A label counts only if nothing but figures follows it. */
export function labelOf(cells: Cell[]): Label | undefined {
  for (let at = 0, filled = 0; at < cells.length && filled < LABEL_COLUMNS; at++) {
    const cell = cells[at];
    if (cell === "") continue;
    filled++;
    if (typeof cell !== "string" || !AT_AN_END.test(cell)) continue;
    if (cells.slice(at + 1).some(isWord)) continue;
    return { at, group: cell.replace(AT_AN_END, "").trim() };
  }
  return undefined;
}

const isWord = (cell: Cell): boolean =>
  typeof cell === "string" && /\p{L}{4}/u.test(cell) && !NO_VALUE.test(cell);

/** One column's running sum, with its figures read by one decimal mark. */
interface Tally {
  at: number;
  mark: DecimalMark;
  sum: number;
}

/** Where a group of rows began. */
interface Start {
  rows: number;
  sums: number[];
}

/** Each column's sum so far, which shows whether a row only adds up those above it. */
export class RunningSums {
  readonly #tallies: Tally[] = [];
  readonly #starts: Start[] = [{ rows: 0, sums: [] }];
  /** The first columns of words, and the last value in each. */
  readonly #named: number[] = [];
  readonly #latest: (Cell | undefined)[] = [];
  #rows = 0;

  /** The table's first rows show which columns may hold figures, and how those are written. */
  constructor(opening: Row[], width: number, decimalPoint: boolean) {
    for (let at = 0; at < width; at++) {
      const cells = opening.map((row) => row.cells[at] ?? "");
      const readable = (mark: DecimalMark) =>
        cells.filter((cell) => readNumber(cell, mark) !== undefined).length;
      const [point, comma] = [readable("point"), readable("comma")];
      if (point + comma === 0 && cells.some((cell) => cell !== "" && !NO_VALUE.test(`${cell}`))) {
        if (this.#named.length < LABEL_COLUMNS) this.#named.push(at);
        continue;
      }
      if (point >= comma) this.#tallies.push({ at, mark: "point", sum: 0 });
      if (comma > point || (comma === point && !decimalPoint))
        this.#tallies.push({ at, mark: "comma", sum: 0 });
    }
  }

  add(cells: Cell[]): void {
    this.#rows++;
    for (const at of this.#named) this.#latest[at] = cells[at] || this.#latest[at];
    for (const tally of this.#tallies)
      tally.sum += readNumber(cells[tally.at] ?? "", tally.mark) ?? 0;
  }

  /** Whether the row's figures are the sums of all rows, or of those since an earlier total. */
  takeAsTotal(cells: Cell[], label: Label | undefined): boolean {
    const figures = this.#tallies.flatMap(({ at, mark, sum }, tally) => {
      const value = at > (label?.at ?? -1) && readNumber(cells[at] ?? "", mark);
      return value ? { at, value, sum, tally } : [];
    });
    const columnsOf = (some: typeof figures) => new Set(some.map(({ at }) => at)).size;
    // Beside a label that can mean nothing else, the other figures may be averages.
    const isCertain = label && ["", String(this.#latest[label.at])].includes(label.group);
    const level = this.#starts.findLastIndex(({ rows, sums }) => {
      const terms = this.#rows - rows;
      const agreeing = columnsOf(
        figures.filter(({ value, sum, tally }) => agrees(value, sum - (sums[tally] ?? 0), terms)),
      );
      if (agreeing === 0) return false;
      return agreeing === columnsOf(figures) ? label || terms > 1 : isCertain && terms > 1;
    });
    if (level < 0) return false;
    this.#starts.length = level + 1;
    const start = { rows: this.#rows, sums: this.#tallies.map(({ sum }) => sum) };
    if (this.#starts.push(start) > GROUPS_REMEMBERED) this.#starts.splice(1, 1);
    return true;
  }
}

/** A sheet saved as it is shown has each term rounded, by up to half of its last digit. */
function agrees(total: number, sum: number, terms: number): boolean {
  const lastDigit = 10 ** -(String(total).split(".")[1]?.length ?? 0);
  const rounding = Math.min(((terms + 1) * lastDigit) / 2, Math.abs(total) * ROUNDING_SHARE);
  return Math.abs(sum - total) <= Math.max(rounding, Math.abs(total) * 1e-7);
}
