import { expect, test } from "vitest";
import { Outbox } from "../../../src/client/outbox.ts";

function memoryStore() {
  const values = new Map();
  return { read: (key) => values.get(key), write: (key, value) => values.set(key, value) };
}

const texts = (outbox) => outbox.messages.map(({ request }) => request.text);

test("two tabs on one conversation do not overwrite each other's unsent messages", () => {
  const store = memoryStore();
  const [first, second] = [new Outbox("c", store), new Outbox("c", store)];
  first.add({ text: "one" });
  second.add({ text: "two" });
  first.add({ text: "three" });
  first.remove(first.next.key);
  expect(texts(new Outbox("c", store))).toEqual(["two", "three"]);
});

test("messages move with a new conversation when it is given its id", () => {
  const store = memoryStore();
  const outbox = new Outbox(undefined, store);
  outbox.add({ text: "one" });
  outbox.moveTo("c");
  expect(texts(outbox)).toEqual(["one"]);
  expect(texts(new Outbox("c", store))).toEqual(["one"]);
  expect(texts(new Outbox(undefined, store))).toEqual([]);
});

test("a refused message does not hold up those behind it", () => {
  const outbox = new Outbox("c");
  outbox.add({ text: "one" });
  outbox.add({ text: "two" });
  outbox.update({ ...outbox.next, status: "refused", reason: "No." });
  expect(outbox.next.request.text).toBe("two");
});
