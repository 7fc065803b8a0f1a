import type { ReadOptions } from "../../../protocol/files.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import {
  extentOf,
  filledOf,
  findTable,
  isFigure,
  joinHeader,
  type Row,
  startOf,
} from "./header.ts";
import { type Findings, KEPT_IN_DOUBT, LEFT_OUT_AS_TOTAL, Remarks } from "./remarks.ts";
import { type Cell, pastLimit, type RowSink, type Sheet, trimmed, unreadable } from "./source.ts";
import { type Label, labelOf } from "./total-label.ts";
import { RunningSums } from "./totals.ts";

const ROWS_TO_FIND_HEADER = 40;
const FOOTER_ROWS = 10;
const LIKE_A_TOTAL = "Kept, since it looks like a total but does not add up";
/** "Source: shops" and "Printed on Monday" are remarks. "Source code" and "Printed mug" are not. */
const REMARK =
  /^([*©`]|#\s|\(?\d+ rows?|(sources?|notes?)\s*[:\d]|(generated|exported|printed|created)(:|\s(\d|(on|at|by|with|from)\b)))/i;

/**
 * Finds the table in a sheet as people save it, between a title and a footer, and hands on its
 * rows. Whatever it sets aside, unless that is empty, it names in its findings.
 */
export class Layout implements RowSink {
  header: Cell[] = [];
  readonly #sheet: Sheet;
  readonly #options: ReadOptions;
  readonly #onRow: (cells: Cell[], line: number) => void;
  readonly #remarks = new Remarks();
  #sums = new RunningSums([], 0, false);
  /** The one or two rows of the header, which a report repeats on each page. */
  #headerRows: Cell[][] = [];
  /** How many empty columns stand before the table. */
  #margin = 0;
  #opening: Row[] | undefined = [];
  /** Rows that are a footer if no data follows them. */
  #held: { row: Row; label: Label | undefined }[] = [];
  #previous: Row | undefined;
  /** The latest row, if it was kept though it has figures and no name. */
  #nameless: Row | undefined;

  constructor(sheet: Sheet, options: ReadOptions, onRow: (cells: Cell[], line: number) => void) {
    this.#sheet = sheet;
    this.#options = options;
    this.#onRow = onRow;
  }

  get findings(): Findings {
    const findings = this.#remarks.findings(this.#options.totals !== undefined);
    return { ...findings, notes: [...findings.notes, ...(this.#sheet.notes ?? [])] };
  }

  row(cells: Cell[], line: number): void {
    let chars = 0;
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at] ?? "";
      cells[at] = trimmed(cell);
      chars += typeof cell === "string" ? cell.length : 0;
    }
    if (chars > LIMITS.rowChars) throw pastLimit(`Row ${line}`, LIMITS.rowChars, "characters");
    const extent = extentOf(cells);
    if (extent > LIMITS.columnsPerTable)
      throw pastLimit("A table", LIMITS.columnsPerTable, "columns");
    if (this.#sheet.keys) this.#onRow(cells, line);
    else if (extent === 0) return;
    else if (!this.#opening) this.#take({ cells, line });
    else if (line < (this.#options.headerRow ?? 0))
      this.#remarks.add("Left out, above the table", { cells, line });
    else if (this.#opening.push({ cells, line }) === ROWS_TO_FIND_HEADER) this.#begin();
  }

  end(): void {
    if (this.#sheet.keys) this.header = this.#sheet.keys;
    else if (this.#opening) this.#begin();
    if (this.#nameless) this.#remarks.add(LIKE_A_TOTAL, this.#nameless);
    for (const { row, label } of this.#held) {
      this.#remarks.add(label ? LEFT_OUT_AS_TOTAL : "Left out, below the table", row);
    }
  }

  #begin(): void {
    const rows = this.#opening ?? [];
    this.#opening = undefined;
    const { headerRow } = this.#options;
    const { start, headerRows } =
      headerRow === undefined ? findTable(rows) : { start: 0, headerRows: Math.min(headerRow, 1) };
    for (const title of rows.splice(0, start))
      this.#remarks.add("Left out, above the table", title);
    const [upper, lower] = rows.splice(0, headerRows);
    if (!upper && rows[0]) this.#remarks.add("There is no header, so the data begins at", rows[0]);
    if (lower) this.#remarks.add("Joined to the row above, as part of the header", lower);
    this.#headerRows = [upper, lower].flatMap((row) => (row ? [row.cells] : []));
    this.header = lower && upper ? joinHeader(upper.cells, lower.cells) : (upper?.cells ?? []);
    this.#margin = Math.min(...[upper, ...rows].flatMap((row) => (row ? startOf(row.cells) : [])));
    this.#sums = new RunningSums(rows, this.header.length, this.#sheet.decimalPoint ?? false);
    for (const row of rows) this.#take(row);
  }

  #take(row: Row): void {
    const { cells } = row;
    const previous = this.#previous ?? row;
    this.#previous = row;
    const seeksTotals = this.#options.totals !== "none";
    const label = seeksTotals ? labelOf(cells) : undefined;
    const isNameless = seeksTotals && this.#lacksName(row, previous);
    this.#nameless = undefined;
    const verdict = label || isNameless ? this.#sums.judge(cells, label) : "row";
    if (this.header.length < 2) this.#keep(row);
    else if (this.#isHeader(cells)) this.#remarks.add("Left out, as the header again", row);
    else if (verdict === "total") this.#remarks.add(LEFT_OUT_AS_TOTAL, row);
    else if (!this.#mayBeFooter(row, previous, label)) {
      if (this.#held.length > 0) this.#release();
      if (verdict === "perhaps" || label?.group === "") this.#doubt(row);
      else this.#keep(row, label && LIKE_A_TOTAL);
      if (verdict === "perhaps") this.#sums.beginGroup();
      else if (isNameless) this.#nameless = row;
    } else if (this.#held.push({ row, label }) > FOOTER_ROWS) this.#release();
  }

  #isHeader(cells: Cell[]): boolean {
    return this.#headerRows.some((names) => names.every((name, at) => name === (cells[at] ?? "")));
  }

  /** Only figures, below a row that has a name. */
  #lacksName({ cells }: Row, previous: Row): boolean {
    const name = previous.cells[this.#margin] ?? "";
    if (cells[this.#margin] !== "" || name === "") return false;
    return !isFigure(name) && filledOf(cells).every(isFigure);
  }

  #mayBeFooter({ cells, line }: Row, previous: Row, label: Label | undefined): boolean {
    const standsApart = line > previous.line + 1;
    if (label) {
      if (label.group !== "" || label.at !== startOf(cells)) return false;
      // A last row that is like any other may be the company called Total.
      const isSparse = filledOf(cells).length < filledOf(previous.cells).length;
      return label.isPlain || standsApart || isSparse || this.#sums.towers(cells, label);
    }
    const first = cells[this.#margin];
    if (typeof first !== "string" || extentOf(cells) !== this.#margin + 1) return false;
    return standsApart || this.#held.length > 0 || REMARK.test(first);
  }

  #release(): void {
    for (const { row, label } of this.#held.splice(0)) {
      if (label) this.#doubt(row);
      else this.#keep(row);
    }
  }

  #doubt(row: Row): void {
    if (this.#options.totals === "likely") this.#remarks.add(LEFT_OUT_AS_TOTAL, row);
    else this.#keep(row, KEPT_IN_DOUBT);
  }

  #keep(row: Row, remark?: string): void {
    const { cells, line } = row;
    const width = this.header.length;
    if (this.#sheet.delimited && width > 0 && cells.length !== width) {
      if (extentOf(cells) > width) {
        throw unreadable(
          `Row ${line} has ${extentOf(cells)} values, but the header has ${width}. Put quotes around a value that holds the separator, or name every column.`,
        );
      }
      if (cells.length < extentOf(this.header))
        this.#remarks.add("Kept, with its last values missing", row);
    }
    if (remark) this.#remarks.add(remark, row);
    this.#sums.add(cells);
    this.#onRow(cells, line);
  }
}
