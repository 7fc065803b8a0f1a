import { notFound, VitrineError } from "../../protocol/errors.ts";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Member, MemberPage, Role } from "../../protocol/members.ts";
import { cursorAfter } from "../paging.ts";

export const MEMBERS_TABLE = `
  CREATE TABLE members (
    user          TEXT PRIMARY KEY,
    id            TEXT NOT NULL,
    role          TEXT NOT NULL,
    created_at    INTEGER NOT NULL,
    invitation    TEXT UNIQUE,
    invited_until INTEGER,
    leaving       INTEGER NOT NULL DEFAULT 0
  ) WITHOUT ROWID;
  CREATE INDEX admins ON members (user) WHERE role = 'admin';
  CREATE INDEX leavers ON members (user) WHERE leaving;`;

/** A user who is removed and added again has a new `id`, so their old tokens stay dead. */
export type Membership = { id: string; user: string; role: Role };

/** A tenant's users. A row outlives its member until their data is wholly deleted. */
export class Members {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  find(user: string): Membership | undefined {
    return this.#where("user = ? AND NOT leaving", user)[0];
  }

  get(user: string): Membership {
    const member = this.find(user);
    if (!member) throw notFound("member");
    return member;
  }

  /** Their membership, which begins now if they have none. */
  admit(user: string): Membership {
    this.#sql.exec(
      "INSERT OR IGNORE INTO members (user, id, role, created_at) VALUES (?, ?, 'member', ?)",
      user,
      newId(12),
      Date.now(),
    );
    const member = this.find(user);
    if (member) return member;
    throw new VitrineError("conflict", "That user is still being deleted. Try again shortly.");
  }

  setRole(user: string, role: Role): void {
    this.#sql.exec("UPDATE members SET role = ? WHERE user = ?", role, user);
  }

  setInvitation(user: string, invitation: { digest: string; expiresAt: number } | null): void {
    this.#sql.exec(
      "UPDATE members SET invitation = ?, invited_until = ? WHERE user = ?",
      invitation?.digest ?? null,
      invitation?.expiresAt ?? null,
      user,
    );
  }

  invitedBy(digest: string): Membership | undefined {
    return this.#where(
      "invitation = ? AND invited_until > ? AND NOT leaving",
      digest,
      Date.now(),
    )[0];
  }

  admins(): Set<string> {
    return new Set(this.#where("role = 'admin' AND NOT leaving").map(({ user }) => user));
  }

  /** Those whose names contain `search`, in either case of A to Z. */
  page(after = "", search = ""): MemberPage {
    const members = this.#sql
      .exec<Member>(
        `SELECT user, role, created_at AS createdAt,
                iif(invited_until > ?, invited_until, NULL) AS invitedUntil
           FROM members
          WHERE user > ? AND NOT leaving AND instr(lower(user), lower(?))
          ORDER BY user
          LIMIT ?`,
        Date.now(),
        after,
        search,
        LIMITS.rowsPerPage,
      )
      .toArray();
    return { members, next: cursorAfter(members, ({ user }) => user) };
  }

  markLeaving(user: string): void {
    this.#sql.exec("UPDATE members SET leaving = 1 WHERE user = ?", user);
  }

  markAllLeaving(): void {
    this.#sql.exec("UPDATE members SET leaving = 1 WHERE NOT leaving");
  }

  /** Some of those whose data is yet to be deleted. */
  leaving(): Membership[] {
    return this.#where("leaving LIMIT ?", LIMITS.deletionsAtOnce);
  }

  /** Returns whether this membership was still there. */
  remove({ user, id }: Membership): boolean {
    const query = "DELETE FROM members WHERE user = ? AND id = ?";
    return this.#sql.exec(query, user, id).rowsWritten > 0;
  }

  #where(condition: string, ...values: (string | number)[]): Membership[] {
    return this.#sql
      .exec<Membership>(`SELECT id, user, role FROM members WHERE ${condition}`, ...values)
      .toArray();
  }
}
