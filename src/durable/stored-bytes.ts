export const STORED_BYTES_TABLE = `
  CREATE TABLE stored_bytes (
    holder TEXT PRIMARY KEY,
    bytes  INTEGER NOT NULL
  ) WITHOUT ROWID;`;

/** The bytes that count against one limit: a user's by conversation, or a tenant's by user. */
export class StoredBytes {
  readonly #sql: SqlStorage;
  readonly #unit: number;
  #total: number | undefined;

  /** Sizes are rounded up to the unit, so that most turns change no row. */
  constructor(sql: SqlStorage, unit: number) {
    this.#sql = sql;
    this.#unit = unit;
  }

  get total(): number {
    const query = "SELECT total(bytes) AS bytes FROM stored_bytes";
    this.#total ??= this.#sql.exec<{ bytes: number }>(query).one().bytes;
    return this.#total;
  }

  set(holder: string, size: number): void {
    const bytes = Math.ceil(size / this.#unit) * this.#unit;
    const query = "SELECT total(bytes) AS bytes FROM stored_bytes WHERE holder = ?";
    const growth = bytes - this.#sql.exec<{ bytes: number }>(query, holder).one().bytes;
    if (growth === 0) return;
    this.#total = this.total + growth;
    if (bytes === 0) this.#sql.exec("DELETE FROM stored_bytes WHERE holder = ?", holder);
    else this.#sql.exec("INSERT OR REPLACE INTO stored_bytes VALUES (?, ?)", holder, bytes);
  }
}
