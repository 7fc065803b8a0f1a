import { NO_VALUE } from "../columns/formats.ts";
import { type DecimalMark, readNumber } from "../columns/numbers.ts";
import type { Row } from "./header.ts";
import type { Cell } from "./source.ts";
import { type Label, NamesAbove } from "./total-label.ts";

/** How many subtotals back the rows of a higher one may begin. */
const GROUPS_REMEMBERED = 100;
/** Rounding explains no greater difference than this, however many rows there are. */
const ROUNDING_SHARE = 1e-3;
/** 3 often follows 1 and 2. With this many digits and additions together, a sum is no accident. */
const BEYOND_CHANCE = 4;
/** A total that was typed before the last rows were added still reaches this share of their sum. */
const STALE_SHARE = 0.9;

/** One column's running sum and range, with its figures read by one decimal mark. */
interface Tally {
  at: number;
  mark: DecimalMark;
  sum: number;
  least: number;
  most: number;
}

/** A figure of the row in question, with the index of its tally. */
type Figure = Tally & { value: number; tally: number };

/** It is `perhaps` a total if its figures add up, but might well do so by chance. */
type Verdict = "total" | "perhaps" | "row";

/** Where a group of rows began. */
interface Start {
  rows: number;
  sums: number[];
}

const TOP: Start = { rows: 0, sums: [] };

/** Each column's sum so far, which shows whether a row only adds up those above it. */
export class RunningSums {
  readonly #tallies: Tally[] = [];
  readonly #starts: Start[] = [TOP];
  readonly #names = new NamesAbove();
  #rows = 0;
  #hasTotals = false;

  /** The table's first rows show which columns may hold figures, and how those are written. */
  constructor(opening: Row[], width: number, decimalPoint: boolean) {
    for (let at = 0; at < width; at++) {
      const cells = opening.map((row) => row.cells[at] ?? "");
      const readable = (mark: DecimalMark) =>
        cells.filter((cell) => readNumber(cell, mark) !== undefined).length;
      const [point, comma] = [readable("point"), readable("comma")];
      if (point + comma === 0 && cells.some(hasValue)) continue;
      const start = { at, sum: 0, least: Infinity, most: -Infinity };
      if (point >= comma) this.#tallies.push({ ...start, mark: "point" });
      if (comma > point || (comma === point && !decimalPoint))
        this.#tallies.push({ ...start, mark: "comma" });
    }
  }

  add(cells: Cell[]): void {
    this.#rows++;
    let hasFigures = false;
    for (const tally of this.#tallies) {
      const value = readNumber(cells[tally.at] ?? "", tally.mark);
      if (value === undefined) continue;
      hasFigures = true;
      tally.sum += value;
      tally.least = Math.min(tally.least, value);
      tally.most = Math.max(tally.most, value);
    }
    this.#names.add(cells, !hasFigures);
  }

  /** Whether the row's figures are the sums of all rows, or of those since an earlier total. */
  judge(cells: Cell[], label: Label | undefined): Verdict {
    const figures = this.#figuresOf(cells, label);
    const isLabelled = label !== undefined && !this.#names.isNewRecord(cells, label);
    const isCertain = isLabelled && (label.group === "" || this.#names.has(label.group));
    const isBare = !label || (label.at === 0 && label.group === "" && !label.isPlain);

    const since = ({ rows, sums }: Start): Verdict => {
      const terms = this.#rows - rows;
      const agreeing = figures.filter(({ value, sum, tally }) =>
        agrees(value, sum - (sums[tally] ?? 0), terms),
      );
      if (agreeing.length === 0) return "row";
      const digits = new Map(agreeing.map(({ at, value }) => [at, digitsOf(value, isLabelled)]));
      const weight = [...digits.values()].reduce((sum, count) => sum + count, terms - 1);
      const isNoAccident = weight >= BEYOND_CHANCE;
      const others = figures.filter(({ at }) => !digits.has(at));
      // Beside a label that can mean nothing else, the other figures may be averages.
      if (others.length > 0)
        return isCertain && terms > 1 && (isNoAccident || others.every(isAverage))
          ? "total"
          : "row";
      // The total of one row only repeats it, as many an ordinary row does.
      const isSure = terms > 1 ? isCertain || isNoAccident : isCertain && !isBare;
      return isSure || this.#hasTotals ? "total" : "perhaps";
    };

    const level = this.#starts.findLastIndex((start) => since(start) === "total");
    if (level < 0) return since(this.#starts.at(-1) ?? TOP) === "perhaps" ? "perhaps" : "row";
    this.#hasTotals = true;
    this.#starts.length = level + 1;
    this.beginGroup();
    return "total";
  }

  /** A later total may be of the rows from here on. */
  beginGroup(): void {
    const start = { rows: this.#rows, sums: this.#tallies.map(({ sum }) => sum) };
    if (this.#starts.push(start) > GROUPS_REMEMBERED) this.#starts.splice(1, 1);
  }

  /** Whether a figure is at least about as large as all above it together, as no one row's is. */
  towers(cells: Cell[], label: Label): boolean {
    const isTowering = ({ value, sum, most }: Figure) => value > most && value >= sum * STALE_SHARE;
    return this.#rows > 1 && this.#figuresOf(cells, label).some(isTowering);
  }

  #figuresOf(cells: Cell[], label: Label | undefined): Figure[] {
    return this.#tallies.flatMap((one, tally) => {
      const value = one.at > (label?.at ?? -1) && readNumber(cells[one.at] ?? "", one.mark);
      return value ? { ...one, value, tally } : [];
    });
  }
}

const hasValue = (cell: Cell): boolean => cell !== "" && !NO_VALUE.test(`${cell}`);

const isAverage = ({ value, least, most }: Figure): boolean => value >= least && value <= most;

/** Round amounts often add up to another, so zeros at the end count only beside a label. */
function digitsOf(value: number, withZeros: boolean): number {
  return String(value)
    .replace(/\D/g, "")
    .replace(withZeros ? /^0+/ : /^0+|0+$/g, "").length;
}

/** A sheet saved as it is shown has each term rounded, by up to half of its last digit. */
function agrees(total: number, sum: number, terms: number): boolean {
  const lastDigit = 10 ** -(String(total).split(".")[1]?.length ?? 0);
  const rounding = Math.min(((terms + 1) * lastDigit) / 2, Math.abs(total) * ROUNDING_SHARE);
  return Math.abs(sum - total) <= Math.max(rounding, Math.abs(total) * 1e-7);
}
