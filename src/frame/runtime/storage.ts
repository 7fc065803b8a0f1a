import type { StorageRequest } from "../../protocol/bridge.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { StateChange, StorageResult, StorageScope } from "../../protocol/storage.ts";
import type { Line } from "./line.ts";

export const STATE_CHANGE = "vitrine:change";

export function announce(detail: StateChange): void {
  dispatchEvent(new CustomEvent(STATE_CHANGE, { detail }));
}

/** Throws for what the server would refuse, and gives the value as JSON. */
export function checkedJson(key: string, value: unknown): string {
  if (key.length > LIMITS.storageKeyChars) {
    throw new RangeError(`A storage key may have at most ${LIMITS.storageKeyChars} characters.`);
  }
  const json = JSON.stringify(value) ?? "null";
  if (new TextEncoder().encode(json).length > LIMITS.storageValueBytes) {
    throw new RangeError(`A stored value may have at most ${LIMITS.storageValueBytes} bytes.`);
  }
  return json;
}

export async function callStorage(
  line: Line,
  op: StorageRequest["op"],
  scope: StorageScope,
  key: string,
  value?: unknown,
): Promise<StorageResult> {
  const json = checkedJson(key, value);
  const result = await line.calls.make<StorageResult>(
    (id) => line.send({ type: "storage", id, op, scope, key, json }),
    LIMITS.storageTimeoutMs,
  );
  // A widget hears of its own changes from here, so it works the same where nothing is pushed.
  if (result.tally) announce({ tallies: [result.tally] });
  if (scope === "shared" && (op === "set" || op === "delete")) announce({ keys: [key] });
  return result;
}

/** `window.storage`, with the API that it has in Claude's artifacts. */
export function installStorage(line: Line): void {
  const call = (op: StorageRequest["op"], key: string, shared: boolean, value?: unknown) =>
    callStorage(line, op, shared ? "shared" : "personal", String(key), value);

  const storage = {
    async get(key: string, shared = false) {
      const { value } = await call("get", key, shared);
      if (value === undefined) throw new Error(`Key not found: ${key}`);
      return { key, value, shared };
    },
    async set(key: string, value: unknown, shared = false) {
      await call("set", key, shared, value);
      return { key, value, shared };
    },
    async delete(key: string, shared = false) {
      const { deleted } = await call("delete", key, shared);
      return { key, deleted, shared };
    },
    async list(prefix?: string, shared = false) {
      const { keys } = await call("list", prefix ?? "", shared);
      return { keys, prefix, shared };
    },
  };
  Object.assign(window, { storage });
}
