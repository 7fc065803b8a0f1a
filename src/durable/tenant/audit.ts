import type { AuditEntry, AuditPage } from "../../protocol/audit.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { REMOVED } from "../../protocol/members.ts";
import { cursorAfter } from "../paging.ts";
import type { Membership } from "./members.ts";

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
const EVERYDAY = `action IN ('member.signed_in', 'member.signed_out', 'link.created', 'link.revoked')
  OR action = 'member.exported' AND actor = detail`;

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

  /**
   * Puts an alias in place of a removed member's name, so that their entries still read as one
   * person's. An admin stays answerable for their changes, which keep their name.
   */
  forget({ id, user }: Membership): void {
    const rename = (change: string) =>
      this.#sql.exec(`UPDATE audit SET ${change}`, user, `${REMOVED} ${id}`);
    rename(`actor = ?2 WHERE actor = ?1 AND (${EVERYDAY})`);
    rename(`detail = ?2 || substr(detail, length(?1) + 1)
      WHERE action IN ('member.removed', 'member.exported', 'member.invitation_withdrawn') AND detail = ?1
         OR action = 'member.invited' AND detail IN (?1 || ' as member', ?1 || ' as admin')
         OR action = 'member.role_changed' AND detail IN (?1 || ' to member', ?1 || ' to admin')`);
    rename(`detail = substr(detail, 1, length(detail) - length(?1)) || ?2
      WHERE action = 'key.created' AND substr(detail, -length(') for ' || ?1)) = ') for ' || ?1`);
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
