import { DurableObject } from "cloudflare:workers";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { LOCAL, type TenantRequest } from "../../protocol/tenant.ts";
import { tenantOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import { migrate } from "../migrations.ts";
import { cursorAfter } from "../paging.ts";
import { digestOf } from "../secrets.ts";

const MIGRATIONS = [
  `CREATE TABLE tenants (
     id      TEXT NOT NULL UNIQUE,
     origins TEXT NOT NULL DEFAULT '[]'
   );
   CREATE TABLE operator_sessions (
     digest TEXT PRIMARY KEY,
     until  INTEGER NOT NULL
   ) WITHOUT ROWID;`,
];

/**
 * One for the deployment. It outlives its tenants, and SQLite keeps deleted rows in free pages, so
 * it holds only ids and digests: never a name, or anything else that a tenant wrote.
 */
export class DirectoryObject extends DurableObject<Env> {
  readonly #sql = this.ctx.storage.sql;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    migrate(ctx.storage, MIGRATIONS);
  }

  /** It is listed first, so that no tenant can exist unlisted. */
  async createTenant(request: TenantRequest): Promise<{ id: string; apiKey: string }> {
    const id = newId(16);
    this.#list(id);
    const { apiKey } = await tenantOf(this.env, id).create(id, request);
    return { id, apiKey };
  }

  async ensureLocalTenant(): Promise<void> {
    this.#list(LOCAL);
    await tenantOf(this.env, LOCAL).ensureLocal();
  }

  /** Oldest first. */
  tenants(after = 0): { ids: string[]; next: string | undefined } {
    const rows = this.#sql
      .exec<{ rowid: number; id: string }>(
        "SELECT rowid, id FROM tenants WHERE rowid > ? ORDER BY rowid LIMIT ?",
        after,
        LIMITS.rowsPerPage,
      )
      .toArray();
    return { ids: rows.map(({ id }) => id), next: cursorAfter(rows, ({ rowid }) => String(rowid)) };
  }

  remove(tenant: string): void {
    this.#sql.exec("DELETE FROM tenants WHERE id = ?", tenant);
  }

  setOrigins(tenant: string, origins: string[]): void {
    const digests = JSON.stringify(origins.map(digestOf));
    this.#sql.exec("UPDATE tenants SET origins = ? WHERE id = ?", digests, tenant);
  }

  /** The digest of every origin that some tenant lists. */
  origins(): Set<string> {
    const rows = this.#sql.exec<{ value: string }>("SELECT value FROM tenants, json_each(origins)");
    return new Set(Array.from(rows, ({ value }) => value));
  }

  openSession(digest: string): void {
    const until = Date.now() + LIMITS.operatorSessionSeconds * 1000;
    this.#sql.exec("DELETE FROM operator_sessions WHERE until < ?", Date.now());
    this.#sql.exec("INSERT INTO operator_sessions VALUES (?, ?)", digest, until);
  }

  hasSession(digest: string): boolean {
    const query = "SELECT 1 FROM operator_sessions WHERE digest = ? AND until > ?";
    return this.#sql.exec(query, digest, Date.now()).toArray().length > 0;
  }

  closeSession(digest: string): void {
    this.#sql.exec("DELETE FROM operator_sessions WHERE digest = ?", digest);
  }

  #list(id: string): void {
    this.#sql.exec("INSERT OR IGNORE INTO tenants (id) VALUES (?)", id);
  }
}
