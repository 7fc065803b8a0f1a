import { expect, onTestFinished, test, vi } from "vitest";
import { workbook } from "../../scripts/workbook.ts";
import { callModel } from "../../src/agent/model-call.ts";
import { queriesIn } from "../../src/agent/queries/markup.ts";
import { ingest } from "../../src/durable/dataset/ingest.ts";
import { RUNTIME_MESSAGES, readMessage } from "../../src/protocol/bridge.ts";
import { QUERIES_TYPE } from "../../src/protocol/libraries.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { linkCache } from "../../src/protocol/link-cache.ts";
import { PNG } from "../support/files.ts";

const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const chars = (count) => "a".repeat(count);

function lower(name, value) {
  const real = LIMITS[name];
  LIMITS[name] = value;
  onTestFinished(() => {
    LIMITS[name] = real;
  });
}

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

const read = (contents, others = []) =>
  ingest(
    {
      file: new File([contents], "data"),
      revision: "",
      options: {},
      others,
      model: { images: true },
    },
    () => ({ add() {}, finish() {} }),
  );

test("images may fill a conversation's bytes for media, and no more", async () => {
  const others = [{ kind: "image", bytes: LIMITS.mediaBytesPerConversation - PNG.length }];
  await expect(read(PNG, others)).resolves.toMatchObject({ kind: "image" });
  await expect(read(Buffer.concat([PNG], 2 ** 20), others)).rejects.toThrow("16 MB");
});

test("a workbook with too much distinct text is refused", async () => {
  lower("sharedStringBytes", 2 ** 20);
  const text = (count) => workbook({ S: list(count, (n) => [`${n}${chars(1000)}`]) });
  await expect(read(await text(1000))).resolves.toMatchObject({ kind: "tables" });
  await expect(read(await text(3000))).rejects.toThrow(/distinct text.*1 MB|1 MB.*distinct text/);
});

test("long names of columns are clipped to what a query may name, and stay distinct", async () => {
  const { tables } = await read(`${list(3, (n) => `${chars(5000)}${n}`)}\n1,2,3\n`);
  const names = tables[0].columns.map(({ name }) => name);
  expect(new Set(names.filter((name) => name.length <= LIMITS.columnNameChars)).size).toBe(3);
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
