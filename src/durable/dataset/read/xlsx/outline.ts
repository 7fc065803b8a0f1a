import { LIMITS } from "../../../../protocol/limits.ts";
import { pastLimit } from "../source.ts";
import type { Archive } from "./archive.ts";
import { Merges } from "./merges.ts";

const MERGE = /<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)["']/g;
/** The end of a formula, or one that is shared, and the first two characters of its result. */
const RESULT = /<(?:\/(?:\w+:)?f|(?:\w+:)?f\s[^<>]*\/)>\s*<(?:\w+:)?v>([^<].)/g;
/** More than either pattern matches, so that no match is lost between two pieces. */
const OVERLAP = 200;

/** What must be known of a whole sheet before its first row is read. */
export interface Outline {
  merges: Merges;
  /** It has formulas, and the result of each is 0. */
  isAllZero: boolean;
}

/**
 * A sheet lists its merged cells after its rows, and searching for them is far quicker than
 * parsing. `earlier` are the outlines of the sheets before it, which are held too.
 */
export async function readOutline(
  archive: Archive,
  path: string,
  earlier: Outline[],
): Promise<Outline> {
  const room = earlier.reduce(
    (left, { merges }) => left - merges.size,
    LIMITS.rowsPerFile as number,
  );
  const merges = new Merges();
  const results = { zero: false, other: false };
  let seen = "";
  await archive.unpack(path, (piece) => {
    const xml = seen + piece;
    for (const match of xml.matchAll(MERGE)) {
      const [tag, letters, top, bottom] = match;
      const column = columnOf(letters) ?? 0;
      const isNew = match.index + tag.length > seen.length;
      if (isNew && top !== bottom && column < LIMITS.columnsPerTable)
        merges.add(column, Number(top), Number(bottom));
    }
    if (merges.size > room) throw pastLimit("A workbook", LIMITS.rowsPerFile, "merged cells");
    if (!results.other) {
      for (const [, start] of xml.matchAll(RESULT))
        results[start === "0<" ? "zero" : "other"] = true;
    }
    seen = xml.slice(-OVERLAP);
  });
  return { merges, isAllZero: results.zero && !results.other };
}

/** "C7" is in column 2. */
export function columnOf(reference: string | undefined): number | undefined {
  if (!reference) return undefined;
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}
