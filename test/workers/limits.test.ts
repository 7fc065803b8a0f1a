import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { userOf } from "../../src/durable/addresses.ts";
import { DAY_MS, dayOf } from "../../src/durable/ledger/periods.ts";
import { ViewerState } from "../../src/durable/share/viewer-state.ts";
import { WidgetStorage } from "../../src/durable/widget-storage.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { librariesOf } from "../../src/worker/offline/libraries.ts";
import { publish } from "./links.ts";
import { production, send } from "./production.ts";

// At their real sizes, these take too long to fill.
Object.assign(LIMITS, {
  deletionsAtOnce: 3,
  linkStorageKeys: 700,
  linkStorageBytes: 5 * 2 ** 20,
  tallyAnswers: 700,
});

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
  viewerStorageBytes: [LIMITS.viewerStorageBytes / MB, ({ link }, n) => link.call("ada", large(n))],
  linkStorageKeys: [LIMITS.linkStorageKeys, ({ link }, n) => link.call(`v${n}`, set("key", 1))],
  linkStorageBytes: [LIMITS.linkStorageBytes / MB, ({ link }, n) => link.call(`v${n}`, large(n))],
  tallyAnswers: [LIMITS.tallyAnswers, ({ link }, n) => link.call(`v${n}`, set("q", "a", "tally"))],
};

async function withStores(work) {
  await (await publish()).inside((_, { storage }) =>
    work({ own: new WidgetStorage(storage.sql), link: new ViewerState(storage) }),
  );
}

test.each(Object.keys(FILLS))("%s can be filled, and then only overwritten", (name) =>
  withStores((stores) => {
    const [room, write] = FILLS[name];
    for (let n = 0; n < room; n++) write(stores, n);
    expect(() => write(stores, room)).toThrow(new RegExp(`is full.* ${LIMITS[name]} `));
    expect(() => write(stores, 0)).not.toThrow();
  }),
);

test("a value may have the limit's bytes as JSON, and no more", () =>
  withStores(({ own }) => {
    const most = LIMITS.storageValueBytes;
    const store = (bytes) => () => own.call("widget", set("key", "a".repeat(bytes - 2)));
    expect(store(most)).not.toThrow();
    for (const bytes of [most + 1, most * 10]) expect(store(bytes)).toThrow(`${most} bytes`);
  }));

const ISSUER = "https://provider.invalid/";
const setProvider = (key, change) =>
  send("PUT", "/v1/tenant/oidc", key, {
    issuer: ISSUER,
    clientId: "a",
    clientSecret: "a",
    ...change,
  });
const chars = (count) => "a".repeat(count);

test.each([
  [
    "credentialChars",
    "an issuer",
    200,
    (key, size) => setProvider(key, { issuer: ISSUER.padEnd(size, "a") }),
  ],
  [
    "credentialChars",
    "a client's id",
    200,
    (key, size) => setProvider(key, { clientId: chars(size) }),
  ],
  [
    "credentialChars",
    "a client's secret",
    200,
    (key, size) => setProvider(key, { clientSecret: chars(size) }),
  ],
  [
    "credentialChars",
    "an invitation",
    401,
    (_, size) => send("POST", "/v1/auth/join", {}, { token: chars(size) }),
  ],
  [
    "usageRangeDays",
    "a report",
    200,
    (key, days) =>
      send("GET", `/v1/tenant/usage?from=1970-01-01&to=${dayOf((days - 1) * DAY_MS)}`, key),
  ],
])(
  "all of %s is taken for %s, and any more is refused by its figure",
  async (name, _, status, ask) => {
    vi.stubGlobal("fetch", async (url) =>
      Response.json({ issuer: url.replace(/\.well-known.*/, "").replace(/a\/$/, "a") }),
    );
    onTestFinished(() => vi.unstubAllGlobals());
    const { key } = await production.tenant();
    const limit = LIMITS[name];
    expect((await ask(key, limit)).status).toBe(status);
    for (const size of [limit + 1, limit * 100]) {
      const { error } = await (await ask(key, size)).json();
      expect(error).toMatchObject({
        code: "invalid_request",
        message: expect.stringContaining(`${limit}`),
      });
    }
  },
);

test("a body may have the limit's bytes, and no more", async () => {
  const { key } = await production.tenant();
  const statusAt = async (bytes) => {
    const body = { user: "ada", more: chars(bytes - '{"user":"ada","more":""}'.length) };
    return (await send("POST", "/v1/tokens", key, body)).status;
  };
  const most = LIMITS.requestBytes;
  expect(await Promise.all([most, most + 1, most * 5].map(statusAt))).toEqual([200, 413, 413]);
});

test("a user's conversations are deleted so many at a time, until none is left", async () => {
  const tenant = await production.tenant();
  const ada = await tenant.user("ada");
  for (const count of [LIMITS.deletionsAtOnce, LIMITS.deletionsAtOnce + 1]) {
    for (let n = 0; n < count; n++) await send("POST", "/v1/conversations", ada);
    const user = userOf(env, { tenant: tenant.id, user: "ada" });
    expect(await user.erase()).toBe(count === LIMITS.deletionsAtOnce);
    expect(await user.erase()).toBe(true);
  }
});

test("an offline file takes so many library files, and reads no more", async () => {
  const most = LIMITS.libraryFilesPerWidget;
  const served = { fetch: vi.fn(async () => new Response("")) };
  const naming = (length) =>
    librariesOf(
      Array.from({ length }, (_, n) => `import "three/addons/A${n}.js";`).join(""),
      served,
    );
  expect(Object.keys((await naming(most)).libraries)).toHaveLength(most);
  for (const count of [most + 1, most * 20]) {
    served.fetch.mockClear();
    await expect(naming(count)).rejects.toThrow("too many library files");
    expect(served.fetch).toHaveBeenCalledTimes(most);
  }
});
