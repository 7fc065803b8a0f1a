import type { Cell } from "../read/source.ts";

export type DecimalMark = "point" | "comma";

const PLAIN = /^-?(?:0|[1-9]\d{0,14})$/;
const PLAIN_DECIMAL = /^-?(?:0|[1-9]\d{0,14})\.\d+$/;
const PLAIN_AMOUNT = /^[$€£]?((?:0|[1-9]\d{0,14})(?:\.\d+)?)%?$/;

/** Digits that a number would lose or that name something: 0073, +4930123456, a card's sixteen. */
export const CODE = /^(?:-?0\d+|\+\d{8,}|-?\d{16,}(?:\.0*)?)$/;

const FULL_WIDTH = /[\uff01-\uffe6]+/g;
const UNIT = String.raw`[A-Z]{0,2}\p{Sc}|%|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|zł`;
/** Its groups are not named, which would make a file of amounts far slower to read. */
const DRESSED = new RegExp(
  String.raw`^(\()?([-+−–])?\s?(${UNIT})?\s?([-−(])?([\d.,][\d.,'’\s]{0,40}?(?:[eE][-+]?\d{1,3})?)\s?(${UNIT})?([-)])?$`,
  "u",
);

const digitsWith = (mark: string, group: string) =>
  new RegExp(
    String.raw`^(0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:(?:[${group}'’\s]\d{3}){1,4}|(?:,\d\d){1,5},\d{3}))?(?:[${mark}](\d*))?([eE][-+]?\d+)?$`,
  );
const DIGITS = { point: digitsWith(".", ","), comma: digitsWith(",", ".") };

/** A number as it is typed or shown: 1,234.50, 1.234,50 €, (12), 7%. */
export function readNumber(cell: Cell, mark: DecimalMark): number | undefined {
  if (typeof cell === "string") return numberIn(cell, mark);
  return typeof cell === "number" ? cell : cell.value;
}

function numberIn(text: string, mark: DecimalMark): number | undefined {
  if (PLAIN.test(text)) return Number(text);
  if (mark === "point" && PLAIN_DECIMAL.test(text)) return Number(text);
  const [, bare] = (mark === "point" && PLAIN_AMOUNT.exec(text)) || [];
  if (bare) return Number(bare);
  const { open, sign, inner, digits = "", close } = partsOf(text);
  const [, whole = "", fraction = "", exponent = ""] = DIGITS[mark].exec(digits) ?? [];
  if (!whole && !fraction) return undefined;
  // 12E345 is a part number.
  if (/^E\d/.test(exponent) && !fraction) return undefined;
  const isBracketed = open === "(" || inner === "(";
  if (isBracketed !== (close === ")") || CODE.test(text)) return undefined;
  const value = Number(`${whole.replace(/\D/g, "")}.${fraction}0${exponent}`);
  if (!Number.isFinite(value)) return undefined;
  return isBracketed || inner || close || (sign && sign !== "+") ? -value : value;
}

function partsOf(text: string): Partial<Record<string, string>> {
  const narrow = text.replace(FULL_WIDTH, (wide) => wide.normalize("NFKC"));
  const [, open, sign, before, inner, digits, after, close] = DRESSED.exec(narrow) ?? [];
  return { open, sign, before, inner, digits, after, close };
}

/** The currency or percent sign that a number carries. */
export function unitOf(cell: Cell): string | undefined {
  if (typeof cell === "object") return cell.unit;
  if (typeof cell === "number" || !/[^-\d.,]/.test(cell)) return undefined;
  const { before, after } = partsOf(cell);
  return before ?? after;
}

/** A spreadsheet works to 15 digits, and saves the 19.99 that it shows as 19.989999999999998. */
export const toSheetPrecision = (value: number): number => Number(value.toPrecision(15));

/** For digits that a file marks as a number. Those that no double holds stay text. */
export function numberCell(digits: string): number | string {
  const value = Number(digits);
  return Number.isFinite(value) && !(digits.length > 15 && CODE.test(digits)) ? value : digits;
}
