import * as fc from "fast-check";
import { expect, test } from "vitest";
import { RUNTIME_MESSAGES, readMessage } from "../../../src/protocol/bridge.ts";
import { SEEDED } from "../../support/property.ts";

const read = (data) => readMessage(RUNTIME_MESSAGES, data);

test("a valid message comes through with its known fields alone", () => {
  expect(read({ type: "prompt", text: "Hi", id: 1 })).toEqual({ type: "prompt", text: "Hi" });
});

test.each([
  null,
  { type: "constructor" },
  { type: "rendered", errors: [], staged: true },
  { type: "height", height: Number.NaN },
  { type: "height", height: -1 },
  { type: "prompt", text: "x".repeat(16_001) },
  { type: "data", json: "{" },
  { type: "link", url: "javascript:alert(1)//https://" },
  { type: "link", url: "https://" },
  { type: "errors", errors: new Array(2) },
  { type: "download", name: "a", file: "text" },
  { type: "storage", id: 1, op: "get", scope: "other", key: "a", json: "null" },
])("invalid message %# is dropped", (data) => {
  expect(read(data)).toBeUndefined();
});

test("whatever a field holds, reading never throws and passes only a string as a prompt", () => {
  const type = fc.constantFrom(...Object.keys(RUNTIME_MESSAGES));
  fc.assert(
    fc.property(type, fc.anything(), (type, value) => {
      const fields = Object.keys(RUNTIME_MESSAGES[type]).map((field) => [field, value]);
      const message = read({ type, ...Object.fromEntries(fields) });
      if (type === "prompt") expect(message !== undefined).toBe(typeof value === "string");
    }),
    SEEDED,
  );
});
