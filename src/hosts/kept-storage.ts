import type { OfflineWidget } from "../protocol/offline.ts";
import type { StorageCall, StorageResult, StorageScope, Tally } from "../protocol/storage.ts";

/** Stands for a key of the file's own state that has been deleted. No JSON is empty. */
const DELETED = "";

/**
 * A widget's storage in the browser's, laid over the state that its file came with. `browser` is
 * asked at each call, since it throws where storage is forbidden.
 */
export function keptStorage(
  { id, state }: Pick<OfflineWidget, "id" | "state">,
  browser: () => Record<string, string>,
) {
  let revision = 0;

  function scopeOf(scope: StorageScope) {
    const store = browser();
    const prefix = `vitrine:${id}:${scope}:`;
    const original = new Map(state[scope]);
    function get(key: string): unknown {
      const json = store[prefix + key];
      if (json === undefined) return original.get(key);
      return json === DELETED ? undefined : JSON.parse(json);
    }
    return {
      get,
      set(key: string, value: unknown): void {
        store[prefix + key] = JSON.stringify(value);
      },
      delete(key: string): void {
        if (original.has(key)) store[prefix + key] = DELETED;
        else delete store[prefix + key];
      },
      keys(): string[] {
        const names = Object.keys(store).filter((name) => name.startsWith(prefix));
        const keys = new Set([...original.keys(), ...names.map((n) => n.slice(prefix.length))]);
        return [...keys].filter((key) => get(key) !== undefined).sort();
      },
    };
  }

  /** The reader is the only voter. */
  function tallyOf(question: string, answer: unknown): Tally {
    const mine = answer === undefined ? null : String(answer);
    const totals = mine === null ? {} : { [mine]: 1 };
    return { question, totals, voters: mine === null ? 0 : 1, mine, revision: ++revision };
  }

  return async function perform(call: StorageCall): Promise<StorageResult> {
    const scope = scopeOf(call.scope);
    if (call.op === "list") return { keys: scope.keys().filter((k) => k.startsWith(call.prefix)) };
    if (call.op === "entries") return { entries: scope.keys().map((k) => [k, scope.get(k)]) };
    const before = scope.get(call.key);
    if (call.op === "set") scope.set(call.key, call.value);
    if (call.op === "delete") scope.delete(call.key);
    return {
      ...(call.op === "get" && { value: before }),
      ...(call.op === "delete" && { deleted: before !== undefined }),
      ...(call.scope === "tally" && { tally: tallyOf(call.key, scope.get(call.key)) }),
    };
  };
}
