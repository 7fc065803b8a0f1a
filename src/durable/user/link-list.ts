import { notFound } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Share, SharePage } from "../../protocol/shares.ts";
import { cursorAfter } from "../paging.ts";

export const LINK_LIST_TABLE = `
  CREATE TABLE links (
    position     INTEGER PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    conversation TEXT NOT NULL,
    json         TEXT NOT NULL
  );`;

/** Deleting a user looks up the links of each of their conversations. */
export const LINKS_BY_CONVERSATION = "CREATE INDEX links_by_conversation ON links (conversation);";

export interface LinkQuery {
  conversation?: string;
  cursor?: number;
}

/** One user's links. A row is there before its link is, and outlives it. */
export class LinkList {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  get size(): number {
    return this.#sql.exec<{ size: number }>("SELECT count(*) AS size FROM links").one().size;
  }

  get(id: string): Share {
    const link = this.find(id);
    if (!link) throw notFound("link");
    return link;
  }

  find(id: string): Share | undefined {
    const [row] = this.#sql.exec<{ json: string }>("SELECT json FROM links WHERE id = ?", id);
    return row && JSON.parse(row.json);
  }

  idsOf(conversation: string): string[] {
    const rows = this.#sql.exec<{ id: string }>(
      "SELECT id FROM links WHERE conversation = ?",
      conversation,
    );
    return Array.from(rows, ({ id }) => id);
  }

  page({ conversation, cursor = Number.MAX_SAFE_INTEGER }: LinkQuery): SharePage {
    const rows = this.#sql
      .exec<{ position: number; json: string }>(
        `SELECT position, json FROM links
          WHERE position < ?1 AND (?2 IS NULL OR conversation = ?2)
          ORDER BY position DESC
          LIMIT ?3`,
        cursor,
        conversation ?? null,
        LIMITS.rowsPerPage,
      )
      .toArray();
    return {
      shares: rows.map(({ json }) => JSON.parse(json)),
      next: cursorAfter(rows, ({ position }) => String(position)),
    };
  }

  save(link: Share): void {
    this.#sql.exec(
      "INSERT INTO links VALUES (NULL, ?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET json = ?3",
      link.id,
      link.conversation,
      JSON.stringify(link),
    );
  }

  remove(id: string): void {
    this.#sql.exec("DELETE FROM links WHERE id = ?", id);
  }
}
