import * as fc from "fast-check";
import { expect, test } from "vitest";
import { storageQueue } from "../../../src/frame/wrapper/storage-queue.ts";
import { SEEDED } from "../../support/property.ts";

function apply(store, { op, key, json }) {
  if (op === "get") return { value: store.get(key) };
  if (op === "delete") return { deleted: store.delete(key) };
  if (op === "list") return { keys: [...store.keys()].sort() };
  store.set(key, json);
  return {};
}

const call = fc.record({
  op: fc.constantFrom("get", "set", "set", "delete", "list"),
  scope: fc.constant("personal"),
  key: fc.constantFrom("a", "b"),
  json: fc.nat(9).map(String),
});

test("calls act as if in order, however the network reorders them", () =>
  fc.assert(
    fc.asyncProperty(fc.array(call), fc.scheduler(), async (calls, network) => {
      const [actual, expected] = [new Map(), new Map()];
      const enqueue = storageQueue((call) =>
        network.schedule(Promise.resolve()).then(() => apply(actual, call)),
      );
      const results = await network.waitFor(Promise.all(calls.map(enqueue)));
      expect(results).toEqual(calls.map((call) => apply(expected, call)));
      expect(actual).toEqual(expected);
    }),
    SEEDED,
  ));

test("a burst of writes to one key sends only the last", async () => {
  const sent = [];
  const enqueue = storageQueue(async ({ json }) => sent.push(json));
  const write = (_, n) => enqueue({ op: "set", scope: "local", key: "a", json: String(n) });
  await Promise.all(Array.from({ length: 5000 }, write));
  expect(sent).toEqual(["4999"]);
});

test("past the limit of waiting calls, the next is refused", async () => {
  const enqueue = storageQueue(() => new Promise(() => {}));
  const read = (key) => enqueue({ op: "get", scope: "local", key, json: "" });
  for (let n = 0; n < 1000; n++) read(String(n));
  await expect(read("one more")).rejects.toThrow("Too many storage calls");
});
