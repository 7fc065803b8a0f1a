import { LIMITS } from "../../../protocol/limits.ts";
import { clip } from "../../../protocol/text.ts";
import { readDate } from "../columns/dates.ts";
import { readNumber } from "../columns/numbers.ts";
import type { Cell } from "./source.ts";

/** A row with something in it. */
export interface Row {
  cells: Cell[];
  line: number;
}

/** How far the row reaches, empty cells at its end aside. */
export const extentOf = (cells: Cell[]): number => cells.findLastIndex((cell) => cell !== "") + 1;

export const filledOf = (cells: Cell[]): Cell[] => cells.filter((cell) => cell !== "");

/** Where among a sheet's first rows its table begins, and whether it begins with a header. */
export function findTable(rows: Row[]): { start: number; hasHeader: boolean } {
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
  const [first, second] = [rows[start]?.cells ?? [], rows[start + 1]?.cells];
  const isData =
    second !== undefined &&
    isLikeData(first) &&
    first.every((cell, at) => cell === "" || !second[at] || kindOf(cell) === kindOf(second[at]));
  return { start, hasHeader: !isData };
}

/** Years are common as names of columns, so they prove nothing. */
function isLikeData(cells: Cell[]): boolean {
  return cells.some((cell) => kindOf(cell) !== "text" && !/^(19|20)\d\d$/.test(String(cell)));
}

function kindOf(cell: Cell): "number" | "date" | "text" {
  const text = String(cell);
  if ((readNumber(text, "point") ?? readNumber(text, "comma")) !== undefined) return "number";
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
