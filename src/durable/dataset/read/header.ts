import { LIMITS } from "../../../protocol/limits.ts";
import { clip } from "../../../protocol/text.ts";
import { readDate } from "../columns/dates.ts";
import { NO_VALUE } from "../columns/formats.ts";
import { readNumber } from "../columns/numbers.ts";
import type { Cell } from "./source.ts";

/** A row with something in it. */
export interface Row {
  cells: Cell[];
  line: number;
}

/** How far the row reaches, empty cells at its end aside. */
export const extentOf = (cells: Cell[]): number => cells.findLastIndex((cell) => cell !== "") + 1;

export const startOf = (cells: Cell[]): number => cells.findIndex((cell) => cell !== "");

export const filledOf = (cells: Cell[]): Cell[] => cells.filter((cell) => cell !== "");

/** Where among a sheet's first rows its table begins, and how many rows its header has. */
export function findTable(rows: Row[]): { start: number; headerRows: number } {
  const extents = rows.map(({ cells }) => extentOf(cells)).toSorted((a, b) => a - b);
  const usual = extents[Math.floor(extents.length * 0.75)] ?? 0;
  const isTitle = ({ cells, line }: Row, index: number): boolean => {
    const filled = filledOf(cells).length;
    if (/^\s*#\s\S/.test(String(cells[0])) && rows[index + 1] && filled !== usual) return true;
    if (extentOf(cells) >= usual) return filled === 1 && usual > 2;
    const next = rows[index + 1];
    const standsApart = next !== undefined && next.line > line + 1 && !isLikeData(next.cells);
    // A header with some names missing is still followed by data, not by more names.
    return (
      filled === 1 ||
      standsApart ||
      filled <= usual / 2 ||
      (filled === 2 && !isLikeData(next?.cells ?? []))
    );
  };
  const start = Math.max(
    0,
    rows.findIndex((row, index) => !isTitle(row, index)),
  );
  const upper = [start - 1, start].find((at) => at >= 0 && isTwoRowHeader(rows.slice(at)));
  if (upper !== undefined) return { start: upper, headerRows: 2 };
  const [first, second] = [rows[start]?.cells ?? [], rows[start + 1]?.cells];
  const isData =
    second !== undefined &&
    isLikeData(first) &&
    first.every((cell, at) => cell === "" || !second[at] || kindOf(cell) === kindOf(second[at]));
  return { start, headerRows: isData ? 0 : 1 };
}

/** A row of groups, such as years, above a row that names the figures in each. */
function isTwoRowHeader([upper, lower, ...body]: Row[]): boolean {
  if (!upper || lower?.line !== upper.line + 1 || isLikeData(lower.cells)) return false;
  const names = lower.cells.filter(
    (name, at) =>
      name !== "" &&
      !NO_VALUE.test(String(name)) &&
      body.slice(0, 3).some(({ cells }) => isFigure(cells[at] ?? "")),
  );
  const groups = filledOf(upper.cells);
  if (names.length < 2 || groups.length < 2) return false;
  const repeats = new Set(names).size < names.length;
  if (isLikeData(upper.cells) && !repeats) return false;
  // Unlike a title, or a header above its data, the two share out the first column between them.
  const first = lower.cells.findIndex((name, at) => name !== "" || (upper.cells[at] ?? "") !== "");
  const [above = "", below] = [upper.cells[first], lower.cells[first]];
  if (above === below) return true;
  // A header that names every column by itself is followed by data, or else by units.
  const spans = lower.cells.some(
    (name, at) =>
      name !== "" &&
      at > startOf(upper.cells) &&
      ["", upper.cells[at - 1]].includes(upper.cells[at] ?? ""),
  );
  if (!spans && !names.every(isUnit)) return false;
  return below === "" || (above === "" && (repeats || hasGaps(upper.cells)));
}

/** "(millions)", "kg" or "EUR", but neither a word nor a year. */
const isUnit = (cell: Cell): boolean =>
  /^[([]/.test(`${cell}`) || !/\p{L}\p{Ll}{2}|\p{L}{4}|\d{4}/u.test(`${cell}`);

const hasGaps = (cells: Cell[]): boolean =>
  cells.slice(startOf(cells), extentOf(cells)).includes("");

/** "2026" above "Units" is "2026 Units". A group reaches to the right until the next begins. */
export function joinHeader(upper: Cell[], lower: Cell[]): Cell[] {
  let group: Cell = "";
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, at) => {
    const [above = "", below = ""] = [upper[at], lower[at]];
    const standsAlone = below === "" || below === above;
    if (above !== "" || standsAlone) group = standsAlone ? "" : above;
    return standsAlone ? above : `${group} ${below}`.trim();
  });
}

/** Years are common as names of columns and as labels, so they prove nothing. */
export const isYear = (cell: Cell): boolean => /^(19|20)\d\d$/.test(String(cell));

export const isFigure = (cell: Cell): boolean => kindOf(cell) === "number" && !isYear(cell);

function isLikeData(cells: Cell[]): boolean {
  return cells.some((cell) => kindOf(cell) !== "text" && !isYear(cell));
}

function kindOf(cell: Cell): "number" | "date" | "text" {
  if ((readNumber(cell, "point") ?? readNumber(cell, "comma")) !== undefined) return "number";
  const text = String(cell);
  return (readDate(text, "dmy") ?? readDate(text, "mdy")) ? "date" : "text";
}

/** A name for every column, with none blank and no two alike. */
export function namesOf(header: Cell[], width: number): string[] {
  const given = Array.from({ length: width }, (_, index) => {
    const name = String(header[index] ?? "")
      .normalize()
      .replace(/\s+/g, " ")
      .trim();
    return clip(name, LIMITS.columnNameChars - 10);
  });
  const taken = new Set(given);
  return given.map((name, index) => {
    if (name && given.indexOf(name) === index) return name;
    const made = unusedName(name || `column_${index + 1}`, taken);
    taken.add(made);
    return made;
  });
}

export function unusedName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let copy = 2; taken.has(name); copy++) name = `${wanted}_${copy}`;
  return name;
}
