import { LIMITS } from "../../../protocol/limits.ts";
import { clip } from "../../../protocol/text.ts";
import { extentOf, filledOf, findTable, type Row } from "./header.ts";
import { type Cell, pastLimit, type RowSink, type Sheet, unreadable } from "./source.ts";
import { isTotal, mayBeTotal, RunningSums } from "./totals.ts";

const ROWS_TO_FIND_HEADER = 40;
const FOOTER_ROWS = 10;
const COUNTED = "Left out, so as not to count twice";
const REMARK = /^([#*©`]|\(?\d+ rows?|(sources?|notes?|generated|exported|printed|created)\b)/i;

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
  readonly #sums = new RunningSums();
  #opening: Row[] | undefined = [];
  /** Rows that are a footer if no data follows them. */
  #held: Row[] = [];
  #lastLine = 0;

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
      if (typeof cell === "string") cells[at] = cell.trim();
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
    for (const row of this.#held) {
      this.#remark(isTotal(row.cells) ? COUNTED : "Left out, below the table", row);
    }
  }

  #begin(): void {
    const rows = this.#opening ?? [];
    this.#opening = undefined;
    const { start, hasHeader } =
      this.#headerRow === undefined
        ? findTable(rows)
        : { start: 0, hasHeader: this.#headerRow > 0 };
    for (const title of rows.splice(0, start)) this.#remark("Left out, above the table", title);
    if (hasHeader) this.header = rows.shift()?.cells ?? [];
    else if (rows[0]) this.#remark("There is no header, so the data begins at", rows[0]);
    this.#lastLine = rows[0]?.line ?? 0;
    for (const row of rows) this.#take(row);
  }

  #take(row: Row): void {
    const { cells, line } = row;
    const { header } = this;
    const followsGap = line > this.#lastLine + 1 || this.#held.length > 0;
    this.#lastLine = line;
    if (header.length > 1) {
      if (header.every((name, at) => name === (cells[at] ?? ""))) {
        this.#remark("Left out, as the header again", row);
        return;
      }
      if (mayBeTotal(cells) && this.#sums.takeAsTotal(cells)) {
        this.#remark(COUNTED, row);
        return;
      }
      const isAlone = typeof cells[0] === "string" && extentOf(cells) === 1;
      if (isTotal(cells) || (isAlone && (followsGap || REMARK.test(String(cells[0]))))) {
        if (this.#held.push(row) > FOOTER_ROWS) this.#release();
        return;
      }
    }
    if (this.#held.length > 0) this.#release();
    this.#keep(row);
  }

  #release(): void {
    for (const row of this.#held.splice(0)) this.#keep(row);
  }

  #keep(row: Row): void {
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
    if (width > 1 && mayBeTotal(cells))
      this.#remark("Kept, but perhaps a subtotal that sums would count twice", row);
    this.#sums.add(cells);
    this.#onRow(cells, line);
  }

  #remark(remark: string, row: Row): void {
    const { first = row, count = 0 } = this.#remarks.get(remark) ?? {};
    this.#remarks.set(remark, { first, count: count + 1 });
  }
}
