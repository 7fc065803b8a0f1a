import { notFound, VitrineError } from "../../protocol/errors.ts";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Key, NewKey } from "../../protocol/tenant.ts";
import { digestOf, newSecret } from "../secrets.ts";

export const KEYS_TABLE = `
  CREATE TABLE keys (
    id         TEXT PRIMARY KEY,
    digest     TEXT NOT NULL,
    name       TEXT NOT NULL,
    hint       TEXT NOT NULL,
    created_at INTEGER NOT NULL
  ) WITHOUT ROWID;`;

/** A tenant's API keys, of which only digests are kept. */
export class Keys {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  create(tenant: string, name: string): NewKey {
    if (this.all().length >= LIMITS.keysPerTenant) {
      const message = `There may be ${LIMITS.keysPerTenant} keys at a time. Revoke one first.`;
      throw new VitrineError("conflict", message);
    }
    const apiKey = newSecret("key", tenant);
    const key = { id: newId(12), name, hint: apiKey.slice(-4), createdAt: Date.now() };
    this.#sql.exec(
      "INSERT INTO keys VALUES (?, ?, ?, ?, ?)",
      key.id,
      digestOf(apiKey),
      name,
      key.hint,
      key.createdAt,
    );
    return { ...key, apiKey };
  }

  all(): Key[] {
    return this.#sql
      .exec<Key>("SELECT id, name, hint, created_at AS createdAt FROM keys ORDER BY created_at")
      .toArray();
  }

  idsByDigest(): Map<string, string> {
    return new Map(this.#sql.exec("SELECT digest, id FROM keys").raw<[string, string]>());
  }

  /** Returns its name. */
  remove(id: string): string {
    const [key] = this.#sql
      .exec<{ name: string }>("DELETE FROM keys WHERE id = ? RETURNING name", id)
      .toArray();
    if (!key) throw notFound("key");
    return key.name;
  }
}
