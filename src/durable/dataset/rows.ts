import type { ColumnType } from "../../protocol/files.ts";
import type { Stored } from "./columns/decide.ts";

// No name from a file or a query ever becomes SQL: tables and columns go by number.

/** An object's SQLite takes 100 columns in a table, and 100 bound values in a statement. */
const SQLITE_LIMIT = 100;
/** Columns past these share the last one, as a JSON array. */
const OWN_COLUMNS = SQLITE_LIMIT - 1;

export const rowsTable = (id: number): string => `rows_${id}`;

export function columnSql(position: number): string {
  return position < OWN_COLUMNS
    ? `c${position}`
    : `(c${OWN_COLUMNS} ->> ${position - OWN_COLUMNS})`;
}

/** Makes a table, and fills it with as many rows in each statement as SQLite allows. */
export class RowInserter {
  readonly #sql: SqlStorage;
  readonly #table: string;
  readonly #width: number;
  readonly #fullStatement: string;
  #values: Stored[] = [];

  constructor(sql: SqlStorage, id: number, types: ColumnType[]) {
    this.#sql = sql;
    this.#table = rowsTable(id);
    const columns = types.slice(0, SQLITE_LIMIT).map((type, at) => {
      const isNumeric = at < OWN_COLUMNS && (type === "number" || type === "boolean");
      return `c${at} ${isNumeric ? "REAL" : "TEXT"}`;
    });
    this.#width = columns.length;
    this.#fullStatement = this.#statement(Math.floor(SQLITE_LIMIT / this.#width));
    sql.exec(`CREATE TABLE ${this.#table} (${columns.join(", ")})`);
  }

  add(row: Stored[]): void {
    if (row.length > OWN_COLUMNS) row.push(JSON.stringify(row.splice(OWN_COLUMNS)));
    if (this.#values.push(...row) + this.#width <= SQLITE_LIMIT) return;
    this.#sql.exec(this.#fullStatement, ...this.#values);
    this.#values = [];
  }

  flush(): void {
    const rows = this.#values.length / this.#width;
    if (rows > 0) this.#sql.exec(this.#statement(rows), ...this.#values.splice(0));
  }

  #statement(rows: number): string {
    const row = `(${Array(this.#width).fill("?").join()})`;
    return `INSERT INTO ${this.#table} VALUES ${Array(rows).fill(row).join()}`;
  }
}
