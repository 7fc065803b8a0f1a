import { VitrineError } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { StorageCall, StorageResult, StorageScope } from "../protocol/storage.ts";
import { type Quotas, StorageQuota, type StoredKey } from "./storage-quota.ts";

export const STORAGE_TABLE = `
  CREATE TABLE storage (
    space TEXT NOT NULL,
    scope TEXT NOT NULL,
    key   TEXT NOT NULL,
    payer TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    json  TEXT NOT NULL,
    PRIMARY KEY (space, scope, key)
  ) WITHOUT ROWID;`;

export type StoredRow = { scope: StorageScope; key: string; bytes: number; json: string };

type Place = [space: string, scope: StorageScope, key: string];

const AT_PLACE = "space = ? AND scope = ? AND key = ?";
const INSERT = "INSERT OR REPLACE INTO storage VALUES (?, ?, ?, ?, ?, ?)";

const WIDGET_QUOTA = { each: { bytes: LIMITS.storageWidgetBytes, keys: LIMITS.storageKeys } };

/** The keys behind `window.storage`. Each space has its own keys, and each payer their own quota. */
export class WidgetStorage {
  readonly #sql: SqlStorage;
  readonly #quotas: Quotas;
  #counted: StorageQuota | undefined;

  constructor(sql: SqlStorage, quotas: Quotas = WIDGET_QUOTA) {
    this.#sql = sql;
    this.#quotas = quotas;
  }

  call(space: string, call: StorageCall, payer = space): StorageResult {
    switch (call.op) {
      case "get":
        return this.#get([space, call.scope, call.key]);
      case "set":
        return this.#set([space, call.scope, call.key], call.value, payer);
      case "delete":
        return this.#delete([space, call.scope, call.key]);
      case "list":
        return this.#list(space, call.scope, call.prefix);
      case "entries":
        return this.#entries(space, call.scope);
    }
  }

  rows(space: string): StoredRow[] {
    return this.#sql
      .exec<StoredRow>("SELECT scope, key, bytes, json FROM storage WHERE space = ?", space)
      .toArray();
  }

  /** Fills a space with the `rows` of another, which have already passed a quota. */
  replace(space: string, rows: StoredRow[]): void {
    this.#counted = undefined;
    this.#sql.exec("DELETE FROM storage WHERE space = ?", space);
    for (const { scope, key, bytes, json } of rows) {
      this.#sql.exec(INSERT, space, scope, key, space, bytes, json);
    }
  }

  keepOnly(space: string): void {
    this.#counted = undefined;
    this.#sql.exec("DELETE FROM storage WHERE space != ?", space);
  }

  get #quota(): StorageQuota {
    this.#counted ??= new StorageQuota(this.#sql, this.#quotas);
    return this.#counted;
  }

  #get(place: Place): StorageResult {
    const [row] = this.#sql.exec<{ json: string }>(
      `SELECT json FROM storage WHERE ${AT_PLACE}`,
      ...place,
    );
    return row ? { value: JSON.parse(row.json) } : {};
  }

  #set(place: Place, value: unknown, payer: string): StorageResult {
    const json = JSON.stringify(value);
    const valueBytes = Buffer.byteLength(json);
    if (valueBytes > LIMITS.storageValueBytes) {
      const message = `A value may be ${LIMITS.storageValueBytes} bytes; this is ${valueBytes}.`;
      throw new VitrineError("too_large", message);
    }

    const next = { payer, bytes: valueBytes + Buffer.byteLength(place[2]) };
    const [old] = this.#sql.exec<StoredKey>(
      `SELECT payer, bytes FROM storage WHERE ${AT_PLACE}`,
      ...place,
    );
    this.#quota.check(old, next);
    this.#sql.exec(INSERT, ...place, payer, next.bytes, json);
    this.#quota.record(old, next);
    return {};
  }

  #delete(place: Place): StorageResult {
    const [old] = this.#sql
      .exec<StoredKey>(`DELETE FROM storage WHERE ${AT_PLACE} RETURNING payer, bytes`, ...place)
      .toArray();
    this.#counted?.record(old);
    return { deleted: old !== undefined };
  }

  #list(space: string, scope: StorageScope, prefix: string): StorageResult {
    // A range, since a LIKE pattern may be only 50 bytes. No UTF-8 text has the byte 0xFF.
    const rows = this.#sql.exec<{ key: string }>(
      `SELECT key FROM storage
        WHERE space = ?1 AND scope = ?2 AND key >= ?3 AND key < ?3 || x'ff'
        ORDER BY key`,
      space,
      scope,
      prefix,
    );
    return { keys: Array.from(rows, ({ key }) => key) };
  }

  #entries(space: string, scope: StorageScope): StorageResult {
    const rows = this.#sql.exec<{ key: string; json: string }>(
      "SELECT key, json FROM storage WHERE space = ? AND scope = ? ORDER BY key",
      space,
      scope,
    );
    return { entries: Array.from(rows, ({ key, json }) => [key, JSON.parse(json)]) };
  }
}
