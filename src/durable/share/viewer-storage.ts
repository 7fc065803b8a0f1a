import { VitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { StorageCall, StorageResult, StorageScope } from "../../protocol/storage.ts";
import { type StoredRow, WidgetStorage } from "../widget-storage.ts";

/** The owner's state as it was shared. No viewer's call writes to it. */
const SEED = "seed";
/** The space of the `shared` scope. Every other scope has a space for each viewer. */
const EVERYONE = "everyone";

/** Holds a mark for each key of the seed that was deleted from `space`. */
const marksOf = (space: string) => `${space}/deleted`;

/**
 * A link's `window.storage`. What viewers write lies over the seed, which is stored once however
 * many read it. A viewer is charged for the shared keys that they wrote last, so that none can
 * fill the link.
 */
export class ViewerStorage {
  readonly #storage: WidgetStorage;

  constructor(sql: SqlStorage) {
    this.#storage = new WidgetStorage(sql, {
      each: { bytes: LIMITS.viewerStorageBytes, keys: LIMITS.viewerStorageKeys },
      all: { bytes: LIMITS.linkStorageBytes, keys: LIMITS.linkStorageKeys },
    });
  }

  call(viewer: string, call: StorageCall): StorageResult {
    const { scope } = call;
    const space = scope === "shared" ? EVERYONE : viewer;
    switch (call.op) {
      case "get":
        return this.#get(space, scope, call.key);
      case "set":
        return this.#storage.call(space, call, viewer);
      case "delete":
        return this.#delete(space, scope, call.key, viewer);
      case "list":
        return { keys: this.#keys(space, scope, call.prefix) };
      case "entries":
        if (scope === "shared") {
          throw new VitrineError("invalid_request", "Shared keys are read one at a time.");
        }
        return {
          entries: this.#keys(space, scope, "").map((key) => [
            key,
            this.#get(space, scope, key).value,
          ]),
        };
    }
  }

  *shared(): Generator<[key: string, value: unknown]> {
    for (const key of this.#keys(EVERYONE, "shared", "")) {
      yield [key, this.#get(EVERYONE, "shared", key).value];
    }
  }

  setSeed(rows: StoredRow[]): void {
    this.#storage.replace(SEED, rows);
  }

  /** Leaves only the seed. */
  reset(): void {
    this.#storage.keepOnly(SEED);
  }

  #get(space: string, scope: StorageScope, key: string): StorageResult {
    const at = (where: string) => this.#storage.call(where, { op: "get", scope, key });
    const own = at(space);
    return "value" in own || "value" in at(marksOf(space)) ? own : at(SEED);
  }

  #delete(space: string, scope: StorageScope, key: string, viewer: string): StorageResult {
    const deleted = "value" in this.#get(space, scope, key);
    if (deleted && "value" in this.#storage.call(SEED, { op: "get", scope, key })) {
      this.#storage.call(marksOf(space), { op: "set", scope, key, value: 0 }, viewer);
    }
    this.#storage.call(space, { op: "delete", scope, key });
    return { deleted };
  }

  #keys(space: string, scope: StorageScope, prefix: string): string[] {
    const at = (where: string) =>
      new Set(this.#storage.call(where, { op: "list", scope, prefix }).keys);
    return [
      ...at(SEED)
        .difference(at(marksOf(space)))
        .union(at(space)),
    ].sort();
  }
}
