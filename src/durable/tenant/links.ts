import { notFound } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { TenantShare, TenantSharePage } from "../../protocol/shares.ts";
import { cursorAfter } from "../paging.ts";

export const TENANT_LINKS_TABLE = `
  CREATE TABLE links (
    position   INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    url        TEXT NOT NULL,
    title      TEXT NOT NULL,
    user       TEXT NOT NULL,
    created_at INTEGER NOT NULL
  );`;

/** Every link that a tenant's users have made, so that an admin can find and take down any. */
export class TenantLinks {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  add({ id, url, title, user, createdAt }: TenantShare): void {
    const row = [id, url, title, user, createdAt];
    this.#sql.exec("INSERT INTO links VALUES (NULL, ?, ?, ?, ?, ?)", ...row);
  }

  retitle(id: string, title: string): void {
    this.#sql.exec("UPDATE links SET title = ? WHERE id = ?", title, id);
  }

  ownerOf(id: string): string {
    const [row] = this.#sql.exec<{ user: string }>("SELECT user FROM links WHERE id = ?", id);
    if (!row) throw notFound("link");
    return row.user;
  }

  page(before = Number.MAX_SAFE_INTEGER): TenantSharePage {
    const rows = this.#sql
      .exec<TenantShare & { position: number }>(
        `SELECT position, id, url, title, user, created_at AS createdAt FROM links
          WHERE position < ? ORDER BY position DESC LIMIT ?`,
        before,
        LIMITS.rowsPerPage,
      )
      .toArray();
    return {
      shares: rows.map(({ position: _, ...link }) => link),
      next: cursorAfter(rows, ({ position }) => String(position)),
    };
  }

  remove(id: string): void {
    this.#sql.exec("DELETE FROM links WHERE id = ?", id);
  }
}
