import { format, getFormatInfo, isValidFormat } from "numfmt";
import { numberCell, toSheetPrecision, unitOf } from "../../columns/numbers.ts";
import { Amount, type Cell } from "../source.ts";
import type { Archive } from "./archive.ts";

/** What a stored number means, which only its cell's format says. */
export type NumberReader = (stored: string) => Cell;

const DAY_MS = 86_400_000;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
/** Excel counts a 29 February 1900, so the days before that one start a day later. */
const FIRST_TRUE_SERIAL = 61;
const LAST_SERIAL = 2_957_003;
/** LibreOffice counts back to the days before 1900, which Excel cannot show. */
const FIRST_DAY = Date.UTC(1582, 9, 15);
/** A larger one would overflow when it is rounded, or read as a percentage. */
const LARGEST_NUMBER = 1e306;
/** As for a postcode or an account: 00000, or 000-00-0000. */
const CODE_PATTERN = /^0(\\?-|0)*0$/;

/** The built-in formats of ECMA-376, 18.8.30, which a workbook uses without spelling them out. */
function builtInFormat(id: number): string {
  const within = (...ranges: [number, number][]) =>
    ranges.some(([low, high]) => id >= low && id <= high);
  if (within([9, 10])) return "0%";
  if (id === 46) return "[h]:mm:ss";
  if (id === 47) return "mm:ss.0";
  if (within([18, 21], [32, 33], [45, 45])) return "h:mm:ss";
  return within([14, 22], [27, 36], [50, 58]) ? "yyyy-mm-dd" : "General";
}

/** A reader for each cell style, in the order by which cells refer to them. */
export async function readFormats(
  archive: Archive,
  path: string,
  is1904: boolean,
): Promise<NumberReader[]> {
  const patterns = new Map<number, string>();
  const byFormat = new Map<number, NumberReader>();
  const readers: NumberReader[] = [];
  let section = "";
  await archive.read(path, {
    open(name, attribute) {
      if (name === "numFmts" || name === "cellXfs") section = name;
      else if (section === "numFmts")
        patterns.set(Number(attribute("numFmtId")), attribute("formatCode") ?? "");
      else if (section === "cellXfs" && name === "xf") {
        const id = Number(attribute("numFmtId"));
        const reader = byFormat.get(id) ?? readerOf(patterns.get(id) ?? builtInFormat(id), is1904);
        byFormat.set(id, reader);
        readers.push(reader);
      }
    },
    close(name) {
      if (name === section) section = "";
    },
  });
  return readers;
}

export const plainNumber: NumberReader = (stored) => {
  const cell = numberCell(stored);
  if (typeof cell !== "number") return cell;
  if (Math.abs(cell) > LARGEST_NUMBER) return stored;
  return stored.length > 16 ? toSheetPrecision(cell) : cell;
};

function readerOf(pattern: string, is1904: boolean): NumberReader {
  if (!isValidFormat(pattern)) return plainNumber;
  if (CODE_PATTERN.test(pattern)) {
    return (stored) =>
      /^\d{1,15}$/.test(stored) ? format(pattern, Number(stored)) : plainNumber(stored);
  }
  const { type, isDate, isPercent } = getFormatInfo(pattern);
  if (isDate) return dateReader(pattern, type === "time", is1904);
  const unit = isPercent ? "%" : unitOf(format(pattern, 1).replace(/\s/g, ""));
  if (!unit) return plainNumber;
  return (stored) => {
    const value = plainNumber(stored);
    if (typeof value !== "number") return value;
    return new Amount(isPercent ? toSheetPrecision(value * 100) : value, unit);
  };
}

function dateReader(pattern: string, showsOnlyTime: boolean, is1904: boolean): NumberReader {
  const isDuration = /\[[hms]+\]/i.test(pattern);
  const stepMs = /s\]?\.0/i.test(pattern) ? 1 : 1000;
  return (stored) => {
    const serial = Number(stored);
    if (!(Math.abs(serial) <= LAST_SERIAL)) return plainNumber(stored);
    const time = Math.round((serial * DAY_MS) / stepMs) * stepMs;
    // A format that shows only the time may hide a whole date.
    if (isDuration || (showsOnlyTime && serial < FIRST_TRUE_SERIAL)) return clockOf(time);
    const isBeforeLeapDay = !is1904 && serial >= 0 && serial < FIRST_TRUE_SERIAL;
    const epoch = is1904 ? EPOCH_1904 : EPOCH_1900 + (isBeforeLeapDay ? DAY_MS : 0);
    if (epoch + time < FIRST_DAY) return plainNumber(stored);
    return new Date(epoch + time).toISOString().slice(0, time % DAY_MS === 0 ? 10 : endOf(time));
  };
}

/** A time of day, or a duration, whose hours may pass 24. */
function clockOf(ms: number): string {
  if (ms < 0) return `-${clockOf(-ms)}`;
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, "0");
  return hours + new Date(ms).toISOString().slice(13, endOf(ms));
}

/** Where an ISO time ends: after its seconds, or their fraction if it has one. */
const endOf = (ms: number): number => (ms % 1000 === 0 ? 19 : 23);
