export const RESERVATIONS_TABLE = `
  CREATE TABLE reservations (
    conversation TEXT PRIMARY KEY,
    id           TEXT NOT NULL,
    user         TEXT NOT NULL,
    day          TEXT NOT NULL,
    micros       INTEGER NOT NULL,
    expires      INTEGER NOT NULL
  ) WITHOUT ROWID;`;

export type Reserved = {
  conversation: string;
  id: string;
  user: string;
  /** The day that it will be charged to, even if the call ends on the next. */
  day: string;
  micros: number;
  expires: number;
};

/** One for each running turn. Every bid adds them up, so they are also kept in memory. */
export class Reservations {
  readonly #sql: SqlStorage;
  readonly #byConversation: Map<string, Reserved>;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
    const rows = sql.exec<Reserved>("SELECT * FROM reservations");
    this.#byConversation = new Map(Array.from(rows, (row) => [row.conversation, row]));
  }

  all(): Reserved[] {
    return [...this.#byConversation.values()];
  }

  of(conversation: string): Reserved | undefined {
    return this.#byConversation.get(conversation);
  }

  put(reserved: Reserved): void {
    const { conversation, id, user, day, micros, expires } = reserved;
    const row = [conversation, id, user, day, micros, expires];
    this.#sql.exec("INSERT OR REPLACE INTO reservations VALUES (?, ?, ?, ?, ?, ?)", ...row);
    this.#byConversation.set(conversation, reserved);
  }

  /** Frees the money but saves deleting the row. A `put` must follow in the same transaction. */
  aboutToReplace(conversation: string): void {
    this.#byConversation.delete(conversation);
  }

  remove(conversation: string): void {
    this.#sql.exec("DELETE FROM reservations WHERE conversation = ?", conversation);
    this.#byConversation.delete(conversation);
  }
}
