import { notFound } from "../../protocol/errors.ts";
import type { Attachment } from "../../protocol/files.ts";

export const FILES_TABLE = `
  CREATE TABLE files (
    id       TEXT NOT NULL UNIQUE,
    revision TEXT NOT NULL,
    json     TEXT NOT NULL
  );`;

/** The files that the conversation has now, in the order in which they came. */
export class Files {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  all(): Attachment[] {
    const rows = this.#sql.exec<{ json: string }>("SELECT json FROM files ORDER BY rowid");
    return Array.from(rows, ({ json }) => JSON.parse(json));
  }

  get(id: string): Attachment {
    const [row] = this.#sql.exec<{ json: string }>("SELECT json FROM files WHERE id = ?", id);
    if (!row) throw notFound("file");
    return JSON.parse(row.json);
  }

  save(file: Attachment): void {
    this.#sql.exec(
      `INSERT INTO files VALUES (?, ?, ?)
       ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, json = excluded.json`,
      file.id,
      file.revision,
      JSON.stringify(file),
    );
  }

  remove(id: string): void {
    if (this.#sql.exec("DELETE FROM files WHERE id = ?", id).rowsWritten === 0)
      throw notFound("file");
  }

  removeAll(): void {
    this.#sql.exec("DELETE FROM files");
  }
}
