import type { ConversationSummary } from "../../protocol/conversation.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ConversationPage } from "../../protocol/requests.ts";

export const CONVERSATION_LIST_TABLES = `
  CREATE TABLE conversations (
    id         TEXT PRIMARY KEY,
    title      TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    deleting   INTEGER NOT NULL DEFAULT 0,
    begun_with TEXT
  ) WITHOUT ROWID;
  CREATE INDEX conversations_by_use ON conversations (deleting, updated_at, id);
  CREATE INDEX conversations_by_key ON conversations (begun_with) WHERE begun_with IS NOT NULL;`;

/** One user's conversations. A row outlives its conversation until that is wholly deleted. */
export class ConversationList {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  add({ id, title, updatedAt }: ConversationSummary): void {
    this.#sql.exec("INSERT INTO conversations VALUES (?, ?, ?, 0, NULL)", id, title, updatedAt);
  }

  noteKey(id: string, idempotencyKey: string): void {
    this.#sql.exec("UPDATE conversations SET begun_with = ? WHERE id = ?", idempotencyKey, id);
  }

  begunWith(idempotencyKey: string): ConversationSummary | undefined {
    const query = `SELECT id, title, updated_at AS updatedAt FROM conversations
                    WHERE begun_with = ? AND deleting = 0`;
    return this.#sql.exec<ConversationSummary>(query, idempotencyKey).toArray()[0];
  }

  has(id: string): boolean {
    const query = "SELECT 1 FROM conversations WHERE id = ? AND deleting = 0";
    return this.#sql.exec(query, id).toArray().length > 0;
  }

  update({ id, title, updatedAt }: ConversationSummary): void {
    this.#sql.exec(
      "UPDATE conversations SET title = ?, updated_at = ? WHERE id = ?",
      title,
      updatedAt,
      id,
    );
  }

  page(cursor = `${Number.MAX_SAFE_INTEGER}-`): ConversationPage {
    const [updatedAt, id] = cursor.split("-");
    const rows = this.#sql
      .exec<ConversationSummary>(
        `SELECT id, title, updated_at AS updatedAt FROM conversations
          WHERE deleting = 0 AND (updated_at, id) < (?, ?)
          ORDER BY updated_at DESC, id DESC
          LIMIT ?`,
        Number(updatedAt),
        id,
        LIMITS.conversationsPerPage + 1,
      )
      .toArray();
    const conversations = rows.slice(0, LIMITS.conversationsPerPage);
    const last = rows.length > conversations.length ? conversations.at(-1) : undefined;
    return { conversations, next: last && `${last.updatedAt}-${last.id}` };
  }

  titled(title: string): string[] {
    const query = "SELECT id FROM conversations WHERE title = ? AND deleting = 0 LIMIT 2";
    return Array.from(this.#sql.exec<{ id: string }>(query, title), ({ id }) => id);
  }

  /** Oldest first. */
  ids(): string[] {
    const query = "SELECT id FROM conversations WHERE deleting = 0 ORDER BY updated_at";
    return Array.from(this.#sql.exec<{ id: string }>(query), ({ id }) => id);
  }

  /** Returns whether there is such a conversation. */
  markDeleting(id: string): boolean {
    return this.#sql.exec("UPDATE conversations SET deleting = 1 WHERE id = ?", id).rowsWritten > 0;
  }

  /** Marks those last used before a time for deletion, and returns whether there are any. */
  markUnusedSince(time: number): boolean {
    const query = "UPDATE conversations SET deleting = 1 WHERE deleting = 0 AND updated_at < ?";
    return this.#sql.exec(query, time).rowsWritten > 0;
  }

  /** Some of those that are marked for deletion. */
  deleting(): string[] {
    const rows = this.#sql.exec<{ id: string }>(
      "SELECT id FROM conversations WHERE deleting = 1 LIMIT ?",
      LIMITS.deletionsAtOnce,
    );
    return Array.from(rows, ({ id }) => id);
  }

  remove(id: string): void {
    this.#sql.exec("DELETE FROM conversations WHERE id = ?", id);
  }
}
