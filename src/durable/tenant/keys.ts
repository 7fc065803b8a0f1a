import type { Key, KeyRequest, NewKey } from "../../protocol/credentials.ts";
import { notFound, VitrineError } from "../../protocol/errors.ts";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { digestOf, newSecret } from "../secrets.ts";

export const KEYS_TABLE = `
  CREATE TABLE keys (
    id         TEXT PRIMARY KEY,
    digest     TEXT NOT NULL,
    name       TEXT NOT NULL,
    user       TEXT,
    hint       TEXT NOT NULL,
    created_at INTEGER NOT NULL
  ) WITHOUT ROWID;`;

export type KeyHolder = Pick<Key, "id" | "user">;

/** A tenant's API keys, of which only digests are kept. */
export class Keys {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  create(tenant: string, request: KeyRequest): NewKey {
    if (this.all().length >= LIMITS.keysPerTenant) {
      const message = `There may be ${LIMITS.keysPerTenant} keys at a time. Revoke one first.`;
      throw new VitrineError("conflict", message);
    }
    const apiKey = newSecret("key", tenant);
    const { name, user = null } = request;
    const key = { id: newId(12), name, user, hint: apiKey.slice(-4), createdAt: Date.now() };
    this.#sql.exec(
      "INSERT INTO keys VALUES (?, ?, ?, ?, ?, ?)",
      key.id,
      digestOf(apiKey),
      name,
      user,
      key.hint,
      key.createdAt,
    );
    return { ...key, apiKey };
  }

  all(): Key[] {
    return this.#sql
      .exec<Key>(
        "SELECT id, name, user, hint, created_at AS createdAt FROM keys ORDER BY created_at",
      )
      .toArray();
  }

  byDigest(): Map<string, KeyHolder> {
    const rows = this.#sql.exec<KeyHolder & { digest: string }>(
      "SELECT digest, id, user FROM keys",
    );
    return new Map(Array.from(rows, ({ digest, ...holder }) => [digest, holder]));
  }

  /** Returns their ids. */
  removeAllOf(user: string): string[] {
    const query = "DELETE FROM keys WHERE user = ? RETURNING id";
    return Array.from(this.#sql.exec<{ id: string }>(query, user), ({ id }) => id);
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
