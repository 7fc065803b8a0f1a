import { LIMITS } from "../../../protocol/limits.ts";
import { clip } from "../../../protocol/text.ts";
import {
  extentOf,
  filledOf,
  findTable,
  isFigure,
  joinHeader,
  type Row,
  startOf,
} from "./header.ts";
import { type Cell, pastLimit, type RowSink, type Sheet, trimmed, unreadable } from "./source.ts";
import { type Label, labelOf } from "./total-label.ts";
import { RunningSums } from "./totals.ts";

const ROWS_TO_FIND_HEADER = 40;
const FOOTER_ROWS = 10;
const COUNTED = "Left out, so as not to count twice";
const DOUBTED = "Kept, but perhaps a total that sums would count twice";
/** "Source: shops" and "Printed on Monday" are remarks. "Source code" and "Printed mug" are not. */
const REMARK =
  /^([*©`]|#\s|\(?\d+ rows?|(sources?|notes?)\s*[:\d]|(generated|exported|printed|created)(:|\s(\d|(on|at|by|with|from)\b)))/i;

/**
 * Finds the table in a sheet as people save it, between a title and a footer, and hands on its
 * rows. Whatever it sets aside, unless that is empty, it names in `notes`.
 */
export class Layout implements RowSink {
  header: Cell[] = [];
  readonly #sheet: Sheet;
  readonly #headerRow: number | undefined;
  readonly #onRow: (cells: Cell[], line: number) => void;
  readonly #remarks = new Map<string, { first: Row; count: number }>();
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

  constructor(
    sheet: Sheet,
    headerRow: number | undefined,
    onRow: (cells: Cell[], line: number) => void,
  ) {
    this.#sheet = sheet;
    this.#headerRow = headerRow;
    this.#onRow = onRow;
  }

  get notes(): string[] {
    const remarks = Array.from(this.#remarks, ([remark, { first, count }]) => {
      const others = count > 1 ? ` and ${count - 1} more` : "";
      return `${remark}: row ${first.line} (“${clip(filledOf(first.cells).join(", "), 80)}”)${others}.`;
    });
    return [...remarks, ...(this.#sheet.notes ?? [])];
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
    else if (line < (this.#headerRow ?? 0))
      this.#remark("Left out, above the table", { cells, line });
    else if (this.#opening.push({ cells, line }) === ROWS_TO_FIND_HEADER) this.#begin();
  }

  end(): void {
    if (this.#sheet.keys) this.header = this.#sheet.keys;
    else if (this.#opening) this.#begin();
    if (this.#nameless) this.#remark(DOUBTED, this.#nameless);
    for (const { row, label } of this.#held) {
      this.#remark(label ? COUNTED : "Left out, below the table", row);
    }
  }

  #begin(): void {
    const rows = this.#opening ?? [];
    this.#opening = undefined;
    const { start, headerRows } =
      this.#headerRow === undefined
        ? findTable(rows)
        : { start: 0, headerRows: Math.min(this.#headerRow, 1) };
    for (const title of rows.splice(0, start)) this.#remark("Left out, above the table", title);
    const [upper, lower] = rows.splice(0, headerRows);
    if (!upper && rows[0]) this.#remark("There is no header, so the data begins at", rows[0]);
    if (lower) this.#remark("Joined to the row above, as part of the header", lower);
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
    const label = labelOf(cells);
    const isNameless = this.#lacksName(row, previous);
    this.#nameless = undefined;
    const verdict = label || isNameless ? this.#sums.judge(cells, label) : "row";
    if (this.header.length < 2) this.#keep(row, false);
    else if (this.#isHeader(cells)) this.#remark("Left out, as the header again", row);
    else if (verdict === "total") this.#remark(COUNTED, row);
    else if (!this.#mayBeFooter(row, previous, label)) {
      if (this.#held.length > 0) this.#release();
      this.#keep(row, label !== undefined || verdict === "perhaps");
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
    for (const { row, label } of this.#held.splice(0)) this.#keep(row, label !== undefined);
  }

  #keep(row: Row, isDoubted: boolean): void {
    const { cells, line } = row;
    const width = this.header.length;
    if (this.#sheet.delimited && width > 0 && cells.length !== width) {
      if (extentOf(cells) > width) {
        throw unreadable(
          `Row ${line} has ${extentOf(cells)} values, but the header has ${width}. Put quotes around a value that holds the separator, or name every column.`,
        );
      }
      if (cells.length < extentOf(this.header))
        this.#remark("Kept, with its last values missing", row);
    }
    if (isDoubted) this.#remark(DOUBTED, row);
    this.#sums.add(cells);
    this.#onRow(cells, line);
  }

  #remark(remark: string, row: Row): void {
    const { first = row, count = 0 } = this.#remarks.get(remark) ?? {};
    this.#remarks.set(remark, { first, count: count + 1 });
  }
}
