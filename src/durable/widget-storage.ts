import { VitrineError } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { StorageCall, StorageResult, StorageScope } from "../protocol/storage.ts";

export const STORAGE_TABLE = `
  CREATE TABLE storage (
    space TEXT NOT NULL,
    scope TEXT NOT NULL,
    key   TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    json  TEXT NOT NULL,
    PRIMARY KEY (space, scope, key)
  ) WITHOUT ROWID;`;

type Place = [space: string, scope: StorageScope, key: string];
type Footprint = { bytes: number; keys: number };

const AT_PLACE = "space = ? AND scope = ? AND key = ?";

/** The keys behind `window.storage`. Each space has its own keys and its own quota. */
export class WidgetStorage {
  readonly #sql: SqlStorage;
  /** Counted once for each space, so that a write does not scan the others. */
  readonly #footprints = new Map<string, Footprint>();

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  call(space: string, call: StorageCall): StorageResult {
    switch (call.op) {
      case "get":
        return this.#get([space, call.scope, call.key]);
      case "set":
        return this.#set([space, call.scope, call.key], call.value);
      case "delete":
        return this.#delete([space, call.scope, call.key]);
      case "list":
        return this.#list(space, call.scope, call.prefix);
      case "entries":
        return this.#entries(space, call.scope);
    }
  }

  #get(place: Place): StorageResult {
    const [row] = this.#sql.exec<{ json: string }>(
      `SELECT json FROM storage WHERE ${AT_PLACE}`,
      ...place,
    );
    return row ? { value: JSON.parse(row.json) } : {};
  }

  #set(place: Place, value: unknown): StorageResult {
    const [space, , key] = place;
    const json = JSON.stringify(value);
    const valueBytes = Buffer.byteLength(json);
    if (valueBytes > LIMITS.storageValueBytes) {
      throw tooLarge(`A value may be ${LIMITS.storageValueBytes} bytes; this is ${valueBytes}.`);
    }

    const bytes = valueBytes + Buffer.byteLength(key);
    const [old] = this.#sql.exec<{ bytes: number }>(
      `SELECT bytes FROM storage WHERE ${AT_PLACE}`,
      ...place,
    );
    const used = this.#footprint(space);
    const after = {
      bytes: used.bytes + bytes - (old?.bytes ?? 0),
      keys: used.keys + (old ? 0 : 1),
    };
    if (after.bytes > LIMITS.storageWidgetBytes || after.keys > LIMITS.storageKeys) {
      throw tooLarge(
        `This widget's storage is full: it may hold ${LIMITS.storageWidgetBytes} bytes in ${LIMITS.storageKeys} keys.`,
      );
    }
    this.#sql.exec("INSERT OR REPLACE INTO storage VALUES (?, ?, ?, ?, ?)", ...place, bytes, json);
    this.#footprints.set(space, after);
    return {};
  }

  #delete(place: Place): StorageResult {
    const used = this.#footprint(place[0]);
    const [old] = this.#sql
      .exec<{ bytes: number }>(`DELETE FROM storage WHERE ${AT_PLACE} RETURNING bytes`, ...place)
      .toArray();
    if (old) this.#footprints.set(place[0], { bytes: used.bytes - old.bytes, keys: used.keys - 1 });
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

  #footprint(space: string): Footprint {
    return (
      this.#footprints.get(space) ??
      this.#sql
        .exec<Footprint>(
          "SELECT total(bytes) AS bytes, count(*) AS keys FROM storage WHERE space = ?",
          space,
        )
        .one()
    );
  }
}

function tooLarge(message: string): VitrineError {
  return new VitrineError("too_large", message);
}
