import type { Column, ColumnType } from "../../../protocol/files.ts";
import { clip } from "../../../protocol/text.ts";
import type { Stored } from "./decide.ts";

const MAX_DISTINCT = 500;
const COMMON_VALUES = 12;
const SHOWN_CHARS = 80;
/** With more decimals than this, values are measurements, and sums of them are not rounded. */
export const MAX_DECIMALS = 8;

/** A stored value as callers get it. */
export function valueFrom(stored: Stored, type: ColumnType): Stored | boolean {
  return type === "boolean" && stored !== null ? stored === 1 : stored;
}

export function shown(stored: Stored, type: ColumnType): Stored | boolean {
  return typeof stored === "string" ? clip(stored, SHOWN_CHARS) : valueFrom(stored, type);
}

/** Sums up a column as its values go by, in memory that does not grow with them. */
export class Summary {
  readonly #type: ColumnType;
  #empty = 0;
  #min: string | number | undefined;
  #max: string | number | undefined;
  #decimals = 0;
  #counts: Map<string, number> | undefined = new Map();

  constructor(type: ColumnType) {
    this.#type = type;
  }

  add(value: Stored): void {
    if (value === null) this.#empty++;
    else if (this.#type === "text") this.#count(value as string);
    else {
      if (this.#min === undefined || value < this.#min) this.#min = value;
      if (this.#max === undefined || value > this.#max) this.#max = value;
      if (typeof value === "number") this.#measure(value);
    }
  }

  get figures(): Omit<Column, "name" | "type"> {
    const empty = this.#empty;
    if (this.#type === "boolean") return { empty };
    if (this.#type !== "text") {
      const isExact = this.#type === "number" && this.#decimals <= MAX_DECIMALS;
      return {
        empty,
        min: this.#min,
        max: this.#max,
        decimals: isExact ? this.#decimals : undefined,
      };
    }
    if (!this.#counts) return { empty };
    const common = Array.from(this.#counts, ([value, rows]) => ({ value, rows }))
      .toSorted((a, b) => b.rows - a.rows)
      .slice(0, COMMON_VALUES);
    return { empty, distinct: this.#counts.size, common };
  }

  #count(value: string): void {
    const counts = this.#counts;
    if (!counts) return;
    const seen = counts.get(value);
    if (seen) counts.set(value, seen + 1);
    // Long values are prose, not categories.
    else if (counts.size === MAX_DISTINCT || value.length > SHOWN_CHARS) this.#counts = undefined;
    // A copy, because a slice would keep the text around it in memory.
    else counts.set(structuredClone(value), 1);
  }

  #measure(value: number): void {
    for (; this.#decimals <= MAX_DECIMALS; this.#decimals++) {
      const scale = 10 ** this.#decimals;
      if (Math.round(value * scale) / scale === value) return;
    }
  }
}
