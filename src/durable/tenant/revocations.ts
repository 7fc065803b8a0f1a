import { LIMITS } from "../../protocol/limits.ts";

export const REVOCATIONS_TABLE = `
  CREATE TABLE revocations (
    id    TEXT PRIMARY KEY,
    until INTEGER NOT NULL
  ) WITHOUT ROWID;`;

/**
 * A token is checked by its signature, so what ends early must be listed: for as long as the
 * longest-lived token, and no longer. This keeps a policy small however many users a tenant has.
 */
export class Revocations {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  /** Returns whether it was not revoked already. */
  add(id: string): boolean {
    const until = Date.now() + LIMITS.sessionSeconds * 1000;
    return (
      this.#sql.exec("INSERT OR IGNORE INTO revocations VALUES (?, ?)", id, until).rowsWritten > 0
    );
  }

  current(): Set<string> {
    this.#sql.exec("DELETE FROM revocations WHERE until < ?", Date.now());
    const rows = this.#sql.exec<{ id: string }>("SELECT id FROM revocations");
    return new Set(Array.from(rows, ({ id }) => id));
  }
}
