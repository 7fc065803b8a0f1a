import { clip } from "../../../protocol/text.ts";
import type { Cell } from "../read/source.ts";
import { hasOffset } from "./dates.ts";
import { FORMATS, type Format, NO_VALUE } from "./formats.ts";
import { CODE, unitOf } from "./numbers.ts";

/** With more strays than this among its values, a column is plainly not of that format. */
export const STRAY_SHARE = 0.2;
/** Before this many, a run of them at the top proves nothing. */
const STRAYS_TO_GIVE_UP = 200;

export interface Example {
  text: string;
  line: number;
}

export interface Fit {
  format: Format;
  strays: number;
  firstStray?: Example;
}

/** What all of a column's cells say about its type. The last row counts as much as the first. */
export class Evidence {
  fits: Fit[] = FORMATS.map((format) => ({ format, strays: 0 }));
  filled = 0;
  first: Example | undefined;
  values = 0;
  /** Cells that spell out "no value". */
  placeholders = 0;
  firstPlaceholder: Example | undefined;
  /** The first cell that two formats read as different values. */
  doubt: Example | undefined;
  readonly currencies = new Set<string>();
  firstPercentage: Example | undefined;
  /** Some number other than 0 is not a percentage. */
  hasAbsolutes = false;
  hasCodes = false;
  hasTimes = false;
  hasOffsets = false;

  /** Takes a cell that is not empty. */
  add(cell: Cell, line: number): void {
    if (this.filled++ === 0) this.first = exampleOf(cell, line);
    if (this.fits.length === 0) return;
    const text = typeof cell === "string" ? cell : "";
    if (NO_VALUE.test(text)) {
      this.placeholders++;
      this.firstPlaceholder ??= exampleOf(cell, line);
      return;
    }
    this.values++;
    let reading: string | number | undefined;
    for (const fit of this.fits) {
      const value = fit.format.read(cell);
      if (value === undefined) this.#addStray(fit, cell, line);
      else if (reading === undefined) reading = value;
      else if (value !== reading) this.doubt ??= exampleOf(cell, line);
    }

    if (reading === undefined) this.hasCodes ||= CODE.test(text);
    else if (typeof reading === "number") {
      const unit = unitOf(cell);
      if (unit === "%") this.firstPercentage ??= exampleOf(cell, line);
      else {
        this.hasAbsolutes ||= reading !== 0;
        if (unit) this.currencies.add(unit);
      }
    } else {
      this.hasTimes ||= reading.length > 10 && !reading.endsWith("T00:00:00");
      this.hasOffsets ||= hasOffset(text);
    }
  }

  #addStray(fit: Fit, cell: Cell, line: number): void {
    fit.firstStray ??= exampleOf(cell, line);
    if (++fit.strays > Math.max(STRAYS_TO_GIVE_UP, this.values * STRAY_SHARE)) {
      this.fits = this.fits.filter((other) => other !== fit);
    }
  }
}

const exampleOf = (cell: Cell, line: number): Example => ({ text: clip(String(cell), 40), line });
