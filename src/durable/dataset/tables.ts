import type { Column } from "../../protocol/files.ts";
import type { RowWriter } from "./load.ts";
import type { TablePlan } from "./plan.ts";
import { invalidQuery } from "./query/terms.ts";
import { RowInserter, rowsTable } from "./rows.ts";

export const TABLE_TABLES = `
  CREATE TABLE tables (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    revision TEXT NOT NULL,
    name     TEXT NOT NULL,
    columns  TEXT NOT NULL DEFAULT '[]'
  );
  CREATE TABLE pins (
    pin      TEXT NOT NULL,
    table_id INTEGER NOT NULL,
    PRIMARY KEY (pin, table_id)
  ) WITHOUT ROWID;`;

export interface StoredTable {
  id: number;
  name: string;
  columns: Pick<Column, "name" | "type" | "decimals" | "unit">[];
}

const CURRENT = "revision IN (SELECT revision FROM files)";
const PINNED = "id IN (SELECT table_id FROM pins WHERE pin = ?)";

/** Tables never change. One lives while it is of a file's current revision, or is pinned. */
export class Tables {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  get hasPins(): boolean {
    return this.#sql.exec("SELECT 1 FROM pins LIMIT 1").toArray().length > 0;
  }

  /** Nobody sees the table until its revision becomes a file's current one. */
  create(revision: string, plan: TablePlan): RowWriter {
    const { id } = this.#sql
      .exec<{ id: number }>(
        "INSERT INTO tables (revision, name) VALUES (?, ?) RETURNING id",
        revision,
        plan.name,
      )
      .one();
    const inserter = new RowInserter(
      this.#sql,
      id,
      plan.columns.map(({ column }) => column.type),
    );
    return {
      add: (values) => inserter.add(values),
      finish: (table) => {
        inserter.flush();
        // No value of the data, since a pinned table outlives the file's profile.
        const columns = table.columns.map(({ name, type, decimals, unit }) => ({
          name,
          type,
          decimals,
          unit,
        }));
        this.#sql.exec("UPDATE tables SET columns = ? WHERE id = ?", JSON.stringify(columns), id);
      },
    };
  }

  get(name: string, pin?: string): StoredTable {
    const [scope, bindings] = pin === undefined ? [CURRENT, []] : [PINNED, [pin]];
    const [row] = this.#sql.exec<{ id: number; columns: string }>(
      `SELECT id, columns FROM tables WHERE name = ? AND ${scope}`,
      name,
      ...bindings,
    );
    if (row) return { id: row.id, name, columns: JSON.parse(row.columns) };
    const others = this.#sql.exec<{ name: string }>(
      `SELECT name FROM tables WHERE ${scope}`,
      ...bindings,
    );
    const names = JSON.stringify(Array.from(others, (other) => other.name));
    throw invalidQuery(`There is no table ${JSON.stringify(name)}. The tables are ${names}.`);
  }

  pin(pin: string, names: string[]): void {
    const ids = new Set(names.map((name) => this.get(name).id));
    this.unpin(pin);
    for (const id of ids) this.#sql.exec("INSERT INTO pins VALUES (?, ?)", pin, id);
  }

  unpin(pin: string): void {
    this.#sql.exec("DELETE FROM pins WHERE pin = ?", pin);
  }

  /** Drops what nothing holds, apart from the revision that is being written. */
  sweep(writing = ""): void {
    const dropped = this.#sql.exec<{ id: number }>(
      `DELETE FROM tables
       WHERE NOT ${CURRENT} AND revision != ? AND id NOT IN (SELECT table_id FROM pins)
       RETURNING id`,
      writing,
    );
    for (const { id } of dropped.toArray()) this.#sql.exec(`DROP TABLE IF EXISTS ${rowsTable(id)}`);
  }
}
