import type { Cell } from "../read/source.ts";
import { readDate } from "./dates.ts";
import { readNumber } from "./numbers.ts";

/** One way in which a column may be written. */
export interface Format {
  name: string;
  type: "number" | "date" | "boolean";
  /** The value to store, or nothing if the cell is not written this way. */
  read(cell: Cell): string | number | undefined;
}

const numbers = (name: "point" | "comma"): Format => ({
  name,
  type: "number",
  read: (cell) => readNumber(cell, name),
});

const dates = (name: "dmy" | "mdy"): Format => ({
  name,
  type: "date",
  read: (cell) => (typeof cell === "string" ? readDate(cell, name) : undefined),
});

const TRUTH = new Map([
  ["true", 1],
  ["false", 0],
]);

/** Formats of one type stand side by side. */
export const FORMATS: readonly Format[] = [
  numbers("point"),
  numbers("comma"),
  dates("dmy"),
  dates("mdy"),
  { name: "boolean", type: "boolean", read: (cell) => TRUTH.get(String(cell).toLowerCase()) },
];

/** What exports write for "no value". Only among numbers and dates: NA is also Namibia. */
export const NO_VALUE =
  /^(?:\p{Sc}?\s*[-–—]|#?n\/?a|null|none|nil|nan|nat|\\N|\.{1,2}|\?|#[A-Z/0]+[!?])$/iu;
