import { getFormatDateInfo, isDateFormat, isValidFormat } from "numfmt";
import { numberCell } from "../../columns/numbers.ts";
import type { Cell } from "../source.ts";
import type { Archive } from "./archive.ts";

/** What a stored number means, which only its cell's format says. */
export type NumberReader = (stored: string) => Cell;

const DAY_MS = 86_400_000;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
/** Excel counts a 29 February 1900, so the days before that one start a day later. */
const FIRST_TRUE_SERIAL = 61;
const LAST_SERIAL = 2_957_003;

/** The built-in formats of ECMA-376, 18.8.30, which a workbook uses without spelling them out. */
function builtInFormat(id: number): string {
  const within = (...ranges: [number, number][]) =>
    ranges.some(([low, high]) => id >= low && id <= high);
  if (within([18, 21], [32, 33], [45, 47])) return "h:mm:ss";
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
  // A spreadsheet works to 15 digits, and saves the 19.99 that it shows as 19.989999999999998.
  return typeof cell === "number" && stored.length > 16 ? Number(cell.toPrecision(15)) : cell;
};

function readerOf(pattern: string, is1904: boolean): NumberReader {
  if (/^00+$/.test(pattern)) {
    return (stored) =>
      /^\d+$/.test(stored) ? stored.padStart(pattern.length, "0") : plainNumber(stored);
  }
  if (!isValidFormat(pattern) || !isDateFormat(pattern)) return plainNumber;
  const { year, month, day } = getFormatDateInfo(pattern);
  return (stored) => {
    const serial = Number(stored);
    if (!(serial >= 0 && serial <= LAST_SERIAL)) return plainNumber(stored);
    const time = Math.round((serial * DAY_MS) / 1000) * 1000;
    if (!year && !month && !day) return clockOf(time);
    const epoch = is1904 ? EPOCH_1904 : EPOCH_1900 + (serial < FIRST_TRUE_SERIAL ? DAY_MS : 0);
    return new Date(epoch + time).toISOString().slice(0, time % DAY_MS === 0 ? 10 : 19);
  };
}

/** A time of day, or a duration, whose hours may pass 24. */
function clockOf(ms: number): string {
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, "0");
  return hours + new Date(ms).toISOString().slice(13, 19);
}
