import { LIMITS } from "../../../../protocol/limits.ts";
import { type Cell, pastLimit, type RowSink } from "../source.ts";
import { type Archive, isTrue, type XmlListener } from "./archive.ts";
import { type NumberReader, plainNumber } from "./formats.ts";
import { columnOf, type Outline } from "./outline.ts";

/** Gathers the text of `<v>` and `<t>` elements, apart from the `<rPh>` that spell out Japanese. */
class Content {
  #text = "";
  #isInside = false;
  #isPhonetic = false;

  mark(name: string, isOpen: boolean): void {
    if (name === "v" || name === "t") this.#isInside = isOpen && !this.#isPhonetic;
    else if (name === "rPh") this.#isPhonetic = isOpen;
  }

  add(text: string): void {
    if (this.#isInside) this.#text += text;
    if (this.#text.length > LIMITS.rowChars)
      throw pastLimit("A cell", LIMITS.rowChars, "characters");
  }

  take(): string {
    const text = this.#text;
    this.#text = "";
    if (!text.includes("_x")) return text;
    const character = (_: string, code: string) => String.fromCharCode(Number.parseInt(code, 16));
    return text.replace(/_x([\dA-F]{4})_/gi, character).toWellFormed();
  }
}

export async function readSharedStrings(archive: Archive, path: string): Promise<string[]> {
  const strings: string[] = [];
  const content = new Content();
  await archive.read(path, {
    open: (name) => content.mark(name, true),
    text: (text) => content.add(text),
    close(name) {
      // A copy, because a slice would keep all the XML around it in memory.
      if (name === "si") strings.push(structuredClone(content.take()));
      else content.mark(name, false);
    },
  });
  return strings;
}

export interface Workbook {
  strings: string[];
  formats: NumberReader[];
  /** It asks whatever opens it to calculate its formulas, as those that a script wrote do. */
  isUncalculated: boolean;
}

/** Hears a worksheet's XML, and hands on its rows. A formula gives the result that was saved. */
export function sheetListener(
  sink: RowSink,
  workbook: Workbook,
  { merges, isAllZero }: Outline,
  notes: string[],
): XmlListener {
  const content = new Content();
  const seen = new Set<keyof typeof NOTES>();
  const fillMerged = merges.filler(() => seen.add("mergedFigure"));
  // A script that cannot calculate saves 0 as each formula's result.
  const hasPlaceholders = isAllZero && workbook.isUncalculated;
  if (isAllZero && !hasPlaceholders) seen.add("allZero");
  let cells: Cell[] = [];
  let line = 0;
  let column = 0;
  let type: string | undefined;
  let style = 0;
  let hasFormula = false;

  function endCell(): void {
    const stored = content.take();
    if (stored === "" || (hasPlaceholders && hasFormula && stored === "0")) {
      if (hasFormula && type !== "str") seen.add("uncalculated");
      return;
    }
    if (column >= LIMITS.columnsPerTable)
      throw pastLimit("A table", LIMITS.columnsPerTable, "columns");
    while (cells.length < column) cells.push("");
    if (type === "s") cells[column] = workbook.strings[Number(stored)] ?? "";
    else if (type === "b") cells[column] = String(isTrue(stored));
    else if (type && type !== "n") cells[column] = stored;
    else cells[column] = (workbook.formats[style] ?? plainNumber)(stored);
  }

  return {
    open(name, attribute) {
      if (name === "c") {
        column = columnOf(attribute("r")) ?? column + 1;
        type = attribute("t");
        style = Number(attribute("s") ?? 0);
        hasFormula = false;
      } else if (name === "row") {
        line = Math.max(Number(attribute("r")) | 0, line + 1);
        column = -1;
        if (isTrue(attribute("hidden"))) seen.add("hidden");
      } else if (name === "f") hasFormula = true;
      else content.mark(name, true);
    },
    text: (text) => content.add(text),
    close(name) {
      if (name === "c") endCell();
      else if (name === "row") {
        fillMerged(cells, line);
        sink.row(cells, line);
        cells = [];
      } else if (name === "worksheet") notes.push(...Array.from(seen, (kind) => NOTES[kind]));
      else content.mark(name, false);
    },
  };
}

const NOTES = {
  uncalculated:
    "Some formulas were saved without a result, and count as empty. Recalculate the workbook in a spreadsheet and save it again.",
  hidden: "Rows that the sheet hides or filters out are included.",
  allZero:
    "The saved result of every formula is 0. If they were never calculated, recalculate the workbook and save it again.",
  mergedFigure: "A figure that is merged over several rows counts once, in the first of them.",
};
