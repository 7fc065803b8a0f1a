// A sandboxed frame has no origin, so the browser's own versions of these throw when touched.
import type { StorageResult } from "../../protocol/storage.ts";
import type { Line } from "./line.ts";
import { callStorage, checkedJson } from "./storage.ts";

const WRITES_AT_ONCE = 50;

type Items = Map<string, string>;

/** Without `saved`, the old contents are unknown, and so nothing may be written over them. */
export function installWebStorage(line: Line, saved: StorageResult["entries"]): void {
  const items: Items = new Map(saved?.map(([key, value]) => [key, String(value)]));
  const cookies: Items = new Map();
  const define = (name: string, value: Storage) =>
    Object.defineProperty(window, name, { value, configurable: true });

  define("localStorage", webStorage(items, saved && saver(line, items)));
  define("sessionStorage", webStorage(new Map()));
  Object.defineProperty(document, "cookie", {
    get: () => [...cookies].map((cookie) => cookie.join("=")).join("; "),
    set(cookie: string) {
      const [, name = "", value = ""] = /^\s*([^=;]*)=?([^;]*)/.exec(cookie) ?? [];
      const expires = Date.parse(/;\s*expires=([^;]*)/i.exec(cookie)?.[1] ?? "");
      if (expires < Date.now() || /;\s*max-age=(-|0\b)/i.test(cookie)) cookies.delete(name);
      else cookies.set(name, value);
    },
  });
}

/** Writes changed keys behind the widget's back. One that fails is tried again with the next. */
function saver(line: Line, items: Items): (key: string, value?: string) => void {
  const changed = new Set<string>();
  const failed = new Set<string>();
  let saving = false;

  async function save(key: string): Promise<void> {
    changed.delete(key);
    try {
      await callStorage(line, items.has(key) ? "set" : "delete", "local", key, items.get(key));
    } catch (error) {
      failed.add(key);
      reportError(new Error(`localStorage was not saved: ${(error as Error).message}`));
    }
  }

  async function saveAll(): Promise<void> {
    for (const key of failed) changed.add(key);
    failed.clear();
    while (changed.size > 0) await Promise.all([...changed].slice(0, WRITES_AT_ONCE).map(save));
    saving = false;
  }

  return (key, value) => {
    checkedJson(key, value);
    changed.add(key);
    if (!saving) queueMicrotask(saveAll);
    saving = true;
  };
}

/** `beforeChange` may throw, to refuse the change. */
function webStorage(items: Items, beforeChange?: (key: string, value?: string) => void): Storage {
  const methods = {
    get length() {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index] ?? null,
    getItem: (key: unknown) => items.get(String(key)) ?? null,
    setItem(key: unknown, value: unknown) {
      if (methods.getItem(key) !== String(value)) beforeChange?.(String(key), String(value));
      items.set(String(key), String(value));
    },
    removeItem(key: unknown) {
      if (items.delete(String(key))) beforeChange?.(String(key));
    },
    clear() {
      for (const key of items.keys()) methods.removeItem(key);
    },
  };
  return new Proxy(Object.create(methods), {
    get: (target, key: string) => (key in target ? target[key] : items.get(key)),
    set(_, key, value) {
      methods.setItem(key, value);
      return true;
    },
    deleteProperty(_, key) {
      methods.removeItem(key);
      return true;
    },
    has: (target, key: string) => key in target || items.has(key),
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key: string) =>
      items.has(key)
        ? { value: items.get(key), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
}
