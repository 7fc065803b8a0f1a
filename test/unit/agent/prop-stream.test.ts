import * as fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { BlockCall } from "../../../src/agent/blocks/block-call.ts";
import { InputDecoder } from "../../../src/agent/streaming/input-decoder.ts";
import { drawBlock } from "../../../src/components/draw.ts";
import { REGISTRY } from "../../../src/components/registry.ts";
import { reduceTurn } from "../../../src/protocol/reduce.ts";
import { SEEDED } from "../../support/property.ts";

vi.useFakeTimers();
afterAll(() => vi.useRealTimers());

/** Streams a block's props, draws it after each event, and gives the props that a client has. */
function stream(component, props, chunk) {
  const output = {
    turn: { id: 1, parts: [] },
    emit(event) {
      output.turn = reduceTurn(output.turn, structuredClone(event));
      const { markup } = drawBlock(output.turn.parts[0], { width: 600, interactive: true });
      expect(markup).not.toContain("<hr");
    },
  };
  const decoder = new InputDecoder(new BlockCall({ output, blocks: {} }));
  const json = JSON.stringify({ block: { component, props } });
  for (let at = 0; at < json.length; at += chunk) {
    decoder.push(json.slice(at, at + chunk));
    vi.advanceTimersByTime(10);
  }
  vi.runAllTimers();
  return output.turn.parts[0].props;
}

const chunk = fc.integer({ min: 1, max: 40 });

test("the changes add up to the props, however the JSON is cut", () => {
  const metric = fc.record(
    {
      label: fc.string({ unit: "grapheme" }),
      value: fc.oneof(fc.integer(), fc.string()),
      good: fc.constantFrom("up", "down"),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(fc.array(metric, { maxLength: 8 }), chunk, (items, size) => {
    expect(stream("metrics", { items }, size)).toEqual({ items });
  });
  fc.assert(property, SEEDED);
});

test("no props of any shape can break a view or put markup in it", () => {
  const keys = "text title tone label labels values series name items value columns rows markup";
  const key = fc.constantFrom(...keys.split(" "));
  const { props } = fc.letrec((tie) => ({
    props: fc.dictionary(key, tie("value"), { maxKeys: 3 }),
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("<hr>", 1, 1e308, null, true, { markup: "<hr>" }),
      fc.array(tie("value"), { maxLength: 3 }),
      tie("props"),
    ),
  }));
  const component = fc.constantFrom(...REGISTRY.keys());
  fc.assert(
    fc.property(component, props, chunk, (...input) => void stream(...input)),
    { ...SEEDED, numRuns: 1500 },
  );
});

test("a row is one change, even if the next begins in the same piece", () => {
  const sent = [];
  const output = { turn: { id: 1, parts: [] }, emit: ({ data }) => sent.push(...data.changes) };
  const decoder = new InputDecoder(new BlockCall({ output, blocks: {} }));
  decoder.push('{"block":{"component":"data_table","props":{"rows":[');
  for (const piece of ['["Os', 'lo",3', '0],["Li', 'ma",', "4]"]) {
    decoder.push(piece);
    vi.advanceTimersByTime(50);
  }
  expect(sent).toEqual([
    { path: ["rows"], value: [["Oslo", 30]] },
    { path: ["rows", 1], value: ["Lima", 4] },
  ]);
});

test("streaming stops at a component's bounds", () => {
  const rows = Array(5000).fill([1]);
  expect(stream("data_table", { columns: ["a"], rows }, 100).rows).toHaveLength(50);
});
