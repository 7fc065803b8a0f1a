import type { AuditEntry, AuditPage } from "../../protocol/audit.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { cursorAfter } from "../paging.ts";

export const AUDIT_TABLE = `
  CREATE TABLE audit (
    id     INTEGER PRIMARY KEY,
    at     INTEGER NOT NULL,
    actor  TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL
  );`;

/**
 * Any member can cause these without end, so old ones make way. Other entries stay: otherwise a
 * flood of these could push the trace of a change out of the log.
 */
const EVERYDAY = `action IN ('member.signed_in', 'member.signed_out')
  OR action = 'member.exported' AND actor = detail
  OR action LIKE 'link.%'`;

/** Who changed what. It never holds a secret, or anything from a conversation. */
export class Audit {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  record(actor: string, action: string, detail = ""): void {
    this.#sql.exec(
      "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?)",
      Date.now(),
      actor,
      action,
      detail,
    );
    this.#sql.exec(
      `DELETE FROM audit WHERE id = last_insert_rowid() - ? AND (${EVERYDAY})`,
      LIMITS.auditEntries,
    );
  }

  page(before = Number.MAX_SAFE_INTEGER): AuditPage {
    const rows = this.#sql
      .exec<AuditEntry & { id: number }>(
        "SELECT * FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?",
        before,
        LIMITS.rowsPerPage,
      )
      .toArray();
    return {
      entries: rows.map(({ id: _, ...entry }) => entry),
      next: cursorAfter(rows, ({ id }) => String(id)),
    };
  }
}
