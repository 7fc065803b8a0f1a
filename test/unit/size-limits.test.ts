import { expect, onTestFinished, test, vi } from "vitest";
import { callModel } from "../../src/agent/model-call.ts";
import { queriesIn } from "../../src/agent/queries/markup.ts";
import { RUNTIME_MESSAGES, readMessage } from "../../src/protocol/bridge.ts";
import { QUERIES_TYPE } from "../../src/protocol/libraries.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { linkCache } from "../../src/protocol/link-cache.ts";

const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const chars = (count) => "a".repeat(count);

const MESSAGES = {
  errorsPerReport: (size) => ({ type: "errors", errors: list(size, String) }),
  errorChars: (size) => ({ type: "errors", errors: [chars(size)] }),
  linkChars: (size) => ({ type: "link", url: "https://a.example/".padEnd(size, "a") }),
  queryCallChars: (size) => ({ type: "query", id: 1, json: "{}".padEnd(size) }),
  downloadBytes(size) {
    const mebibyte = new Blob([chars(2 ** 20)]);
    const file = new Blob(list(Math.ceil(size / mebibyte.size), () => mebibyte)).slice(0, size);
    return { type: "download", name: "a", file };
  },
};

test.each(Object.keys(MESSAGES))("a frame's message at %s passes, and no larger one", (name) => {
  const passes = (size) => readMessage(RUNTIME_MESSAGES, MESSAGES[name](size)) !== undefined;
  const limit = LIMITS[name];
  expect([limit, limit + 1, limit * 5].map(passes)).toEqual([true, false, false]);
});

const DECLARATIONS = {
  queriesPerWidget: (size) => `{${list(size, (n) => `"q${n}":{"table":"t"}`)}}`,
  declaredQueriesChars: (size) => '{"q0":{"table":"t"}}'.padEnd(size),
};

test.each(Object.keys(DECLARATIONS))("a widget may declare up to %s", (name) => {
  const declare = (size) =>
    queriesIn(`<script type="${QUERIES_TYPE}">${DECLARATIONS[name](size)}</script>`).declared;
  expect(declare(LIMITS[name])).toHaveProperty("q0");
  expect(() => declare(LIMITS[name] * 20)).toThrow(`at most ${LIMITS[name]} `);
});

test("a model that writes past a step's bytes is cut off, hung up on, and charged", async () => {
  async function write(kibibytes) {
    const seen = { bytes: 0, settle: vi.fn() };
    function* stream(_, signal) {
      seen.signal = signal;
      for (let n = 0; n < kibibytes; n++) yield { type: "text_delta", text: "é".repeat(512) };
      yield { type: "stop", reason: "end" };
    }
    const { signal } = new AbortController();
    const host = { signal, provider: { stream }, meter: { reserve: () => seen } };
    seen.stop = await callModel(host, {}, ({ text }) => {
      seen.bytes += Buffer.byteLength(text);
    });
    return seen;
  }
  const bytes = LIMITS.outputBytesPerStep;
  expect(await write(bytes / 1024)).toMatchObject({ stop: "end", bytes });
  const endless = await write(Infinity);
  expect(endless).toMatchObject({ stop: "cut_off", bytes });
  expect(endless.signal.aborted).toBe(true);
  expect(endless.settle.mock.calls).toMatchObject([[{ type: "severed" }]]);
});

test.each([
  ["linksCached", LIMITS.linksCached, 1],
  ["linkCacheChars", 8, LIMITS.linkCacheChars / 8],
])("past %s, the oldest link is read again, and all are served", async (_, room, size) => {
  vi.setSystemTime(Date.now());
  onTestFinished(() => vi.useRealTimers());
  const bucket = { get: vi.fn(async () => ({ text: () => chars(size) })) };
  const cached = linkCache((text) => text.length);
  const view = (n) => cached(bucket, `${n}`, { waitUntil() {} });
  for (let n = 0; n < room * 2; n++) await view(n % room);
  expect(bucket.get).toHaveBeenCalledTimes(room);
  expect([await view(room), await view(0)]).toEqual([size, size]);
  expect(bucket.get).toHaveBeenCalledTimes(room + 2);
});
