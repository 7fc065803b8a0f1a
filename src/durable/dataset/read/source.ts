import { VitrineError } from "../../../protocol/errors.ts";

/** A workbook's number, with the currency or percent sign that its format shows. */
export class Amount {
  readonly value: number;
  readonly unit: string;

  constructor(value: number, unit: string) {
    this.value = value;
    this.unit = unit;
  }

  toString(): string {
    return this.unit === "%" ? `${this.value}%` : `${this.value} ${this.unit}`;
  }
}

/** A number is one that the file itself marks as such. An empty cell is `""`. */
export type Cell = string | number | Amount;

export const trimmed = (cell: Cell): Cell => (typeof cell === "string" ? cell.trim() : cell);

/** Takes one sheet's rows in order. `line` only rises, and is the number by which a person would find the row. */
export interface RowSink {
  row(cells: Cell[], line: number): void;
  end(): void;
}

export interface Sheet {
  /** Absent when the file is one table. */
  name?: string;
  /** The names of the columns, where no row holds them. It grows as rows are read. */
  keys?: string[];
  /** A row that is wider than the header has lost its quotes, and its values have shifted. */
  delimited?: boolean;
  /** The format leaves no doubt about what 1.234 is. */
  decimalPoint?: boolean;
  /** It may grow as rows are read. */
  notes?: string[];
}

/** Streams a file's sheets, one after another. Every call gives the same rows. */
export type Source = (open: (sheet: Sheet) => RowSink) => Promise<void>;

export function unreadable(message: string): VitrineError {
  return new VitrineError("unreadable_file", message);
}

export function pastLimit(thing: string, limit: number, unit: string): VitrineError {
  const amount =
    unit === "bytes" ? `${limit / 2 ** 20} MB` : `${limit.toLocaleString("en")} ${unit}`;
  return new VitrineError("too_large", `${thing} may have at most ${amount}.`);
}
