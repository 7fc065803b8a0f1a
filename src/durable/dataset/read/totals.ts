import { filledOf } from "./header.ts";
import type { Cell } from "./source.ts";

const WORD =
  "(grand |sub-?)?totals?|sum|summe|gesamt(summe|ergebnis)?|totale|totaal|合計|合计|总计";
const ALONE = new RegExp(`^(${WORD}):?$`, "i");
const AT_AN_END = new RegExp(`^(${WORD})(:|\\s|$)|\\s(${WORD}):?$`, "i");

/** Says "Total" and no more. */
export const isTotal = (cells: Cell[]): boolean => isLabelled(cells, ALONE);

/** Also "North Total" and "Total sales", which could be the name of a firm or a film. */
export const mayBeTotal = (cells: Cell[]): boolean => isLabelled(cells, AT_AN_END);

/** A label, and then nothing but figures. */
function isLabelled(cells: Cell[], pattern: RegExp): boolean {
  const label = cells.find((cell) => cell !== "");
  if (typeof label !== "string" || !pattern.test(label)) return false;
  return filledOf(cells)
    .slice(1)
    .every((cell) => !/\p{L}{4}/u.test(String(cell)));
}

/** Each column's sum so far, which shows whether a row only adds up those above it. */
export class RunningSums {
  readonly #overall: number[] = [];
  #atLastTotal: number[] = [];

  add(cells: Cell[]): void {
    for (let at = 0; at < cells.length; at++) {
      this.#overall[at] = (this.#overall[at] ?? 0) + (Number(cells[at]) || 0);
    }
  }

  /** Whether its figures are the sums of all rows, or of those since the last row that was. */
  takeAsTotal(cells: Cell[]): boolean {
    const figures = cells.flatMap((cell, at) => (Number(cell) ? { at, value: Number(cell) } : []));
    const addsUpFrom = (start: number[]) =>
      figures.every(({ at, value }) => {
        const sum = (this.#overall[at] ?? 0) - (start[at] ?? 0);
        return Math.abs(sum / value - 1) < 1e-7;
      });
    if (figures.length === 0 || ![[], this.#atLastTotal].some(addsUpFrom)) return false;
    this.#atLastTotal = [...this.#overall];
    return true;
  }
}
