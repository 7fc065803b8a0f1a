/** What outlives a page on this device: drafts, unsent messages, the heights of widgets. */
export interface DeviceStore {
  read<Value>(key: string): Value | undefined;
  /** Writing `undefined` removes the key. */
  write(key: string, value: unknown): void;
  removeAll(prefix: string): void;
}

/**
 * A store in `localStorage`, under a prefix. Browsers throw when that is full or blocked, and
 * then the page goes on with what it holds in memory.
 */
export function localStore(namespace: string): DeviceStore {
  const attempt = <Result>(use: (storage: Storage) => Result) => {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  };
  return {
    read: (key) =>
      attempt((storage) => JSON.parse(storage.getItem(namespace + key) ?? "null") ?? undefined),
    write: (key, value) =>
      attempt((storage) =>
        value === undefined
          ? storage.removeItem(namespace + key)
          : storage.setItem(namespace + key, JSON.stringify(value)),
      ),
    removeAll: (prefix) =>
      attempt((storage) => {
        for (const key of Object.keys(storage)) {
          if (key.startsWith(namespace + prefix)) storage.removeItem(key);
        }
      }),
  };
}

/** A conversation's keys share a prefix, so they can go when it does. */
export function conversationKey(id: string | undefined, name = ""): string {
  return `${id ?? "new"}/${name}`;
}

export const draftKeyOf = (conversation: string | undefined) =>
  conversationKey(conversation, "draft");
