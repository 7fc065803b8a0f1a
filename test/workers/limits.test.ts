import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { shareOf } from "../../src/durable/addresses.ts";
import { ViewerState } from "../../src/durable/share/viewer-state.ts";
import { WidgetStorage } from "../../src/durable/widget-storage.ts";
import { newId } from "../../src/protocol/ids.ts";
import { LIMITS } from "../../src/protocol/limits.ts";

// At their real sizes, these take too long to fill.
Object.assign(LIMITS, { linkStorageKeys: 700, linkStorageBytes: 5 * 2 ** 20, tallyAnswers: 700 });

const set = (key, value, scope = "personal") => ({ op: "set", scope, key, value });

/** With its key, a value that takes just a mebibyte. */
const MB = 1024 * 1024;
const large = (n) => set(`${n}`, "a".repeat(MB - `"${n}"`.length));

/** For each limit: how many writes fill it, and the nth of them. */
const FILLS = {
  storageKeys: [LIMITS.storageKeys, ({ own }, n) => own.call("widget", set(`${n}`, 1))],
  storageWidgetBytes: [
    LIMITS.storageWidgetBytes / MB,
    ({ own }, n) => own.call("widget", large(n)),
  ],
  viewerStorageKeys: [LIMITS.viewerStorageKeys, ({ link }, n) => link.call("ada", set(`${n}`, 1))],
  linkStorageKeys: [LIMITS.linkStorageKeys, ({ link }, n) => link.call(`v${n}`, set("key", 1))],
  linkStorageBytes: [LIMITS.linkStorageBytes / MB, ({ link }, n) => link.call(`v${n}`, large(n))],
  tallyAnswers: [LIMITS.tallyAnswers, ({ link }, n) => link.call(`v${n}`, set("q", "a", "tally"))],
};

test.each(Object.keys(FILLS))("%s can be filled, and then only overwritten", async (name) => {
  const id = newId();
  const share = shareOf(env, id);
  const terms = { includeState: false, frozen: false, expiresAt: null };
  const about = { id, type: "widget", title: "Poll", owner: { tenant: "acme", user: "ada" } };
  await share.publish({ ...about, ...terms }, { document: "<p>" });

  await runInDurableObject(share, (_, { storage }) => {
    const stores = { own: new WidgetStorage(storage.sql), link: new ViewerState(storage) };
    const [room, write] = FILLS[name];
    for (let n = 0; n < room; n++) write(stores, n);
    expect(() => write(stores, room)).toThrow(new RegExp(`is full.* ${LIMITS[name]} `));
    expect(() => write(stores, 0)).not.toThrow();
  });
});
