import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputDecoder } from "../../../src/agent/streaming/input-decoder.ts";
import { cutAt, cuts, SEEDED } from "../../support/property.ts";

function decode(pieces) {
  const texts = [];
  const decoder = new InputDecoder({
    onText: (path, text) => path.join() === "code" && texts.push(text),
  });
  for (const piece of pieces) decoder.push(piece);
  return { texts, ...decoder.finish() };
}

function atEveryCut(json) {
  return Array.from({ length: json.length + 1 }, (_, at) => decode(cutAt(json, [at])));
}

describe("decoding a call's input", () => {
  test("any object comes out as JSON.parse reads it, however it is cut", () => {
    const objects = fc
      .dictionary(fc.string(), fc.jsonValue({ stringUnit: "binary" }))
      .map((object) => JSON.stringify(object, null, 1))
      .filter((json) => !json.includes("__proto__"));
    fc.assert(
      fc.property(objects, cuts, (json, at) => {
        expect(decode(cutAt(json, at)).input).toEqual(JSON.parse(json));
      }),
      SEEDED,
    );
  });

  test("escapes cut at any offset give well-formed pieces of the exact text", () => {
    for (const { texts } of atEveryCut(String.raw`{"code":"<b>\u00e9\ud83c\udf4b\\u</b>雪🍋"}`)) {
      expect(texts.join("")).toBe("<b>é🍋\\u</b>雪🍋");
      expect(texts.every((text) => text.isWellFormed())).toBe(true);
    }
  });

  test("a raw line break and a forgotten backslash are kept as they were meant", () => {
    for (const { input } of atEveryCut('{\n"code":"a\n\tb /\\w+\\./ \\u12 \\n"}')) {
      expect(input).toEqual({ code: "a\n\tb /\\w+\\./ \\u12 \n" });
    }
  });

  test("half of a surrogate pair is replaced", () => {
    expect(decode([String.raw`{"code":"a\ud83cb"}`]).input).toEqual({ code: "a\ufffdb" });
  });

  test("no input at all is an empty object", () => {
    expect(decode([""]).input).toEqual({});
  });

  test.each([
    ["escapes that could be read two ways", String.raw`{"code":"/\b\w+/"}`, /not escaped/],
    ["an unescaped quote", '{"code":"<p class="a">"}', /invalid JSON/],
    ["a repeated key", '{"code":"a","code":"b"}', /repeated/],
    ["a key that would set the prototype", '{"__proto__":{"code":"a"}}', /reserved/],
    ["a list", '["a"]', /not an object/],
    ["endless nesting", `{"a":${"[".repeat(10_000)}`, /depth/],
    ["input that stops short", '{"code":"<p>', /output limit/],
  ])("%s gives a problem that says so", (_name, json, problem) => {
    expect(decode([json]).problem).toMatch(problem);
  });

  test("garbage never throws", () => {
    const garbage = fc.string({ unit: fc.constantFrom(...'{}[]",:\\u0a1e-. \ntruefals') });
    fc.assert(
      fc.property(garbage, cuts, (text, at) => {
        const { input, problem } = decode(cutAt(`{"a":${text}`, at));
        expect(input ?? problem).toBeDefined();
      }),
      SEEDED,
    );
  });
});
