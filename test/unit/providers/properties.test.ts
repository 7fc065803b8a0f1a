// Properties of what reads a provider's stream, however that is cut.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CallAssembler } from "../../../src/agent/providers/openai/calls.ts";
import { readEventData } from "../../../src/agent/providers/read.ts";
import { JsonExtent } from "../../../src/agent/streaming/json-extent.ts";
import { cutAt, cuts, SEEDED } from "../../support/property.ts";

const tricky = fc.string({ unit: fc.constantFrom(...'{}"\\ a雪🍋\n') });
const objects = fc
  .dictionary(tricky, fc.oneof(tricky, fc.dictionary(tricky, tricky)), { maxKeys: 3 })
  .map((object) => JSON.stringify(object));

test("an object's end is found, whatever its strings hold and whatever follows", () => {
  const property = fc.property(objects, tricky, cuts, (json, after, places) => {
    const extent = new JsonExtent();
    const taken = cutAt(json + after, places).map((piece) => piece.slice(0, extent.take(piece)));
    expect([taken.join(""), extent.isClosed]).toEqual([json, true]);
  });
  fc.assert(property, SEEDED);
});

test("calls come out whole and in order, however an endpoint numbers and names their pieces", () => {
  const calls = fc.array(
    fc.record({ name: fc.constantFrom("a", "b"), json: objects, places: cuts }),
  );
  const habits = fc.record({
    indexOf: fc.constantFrom(
      (n) => n,
      (n) => n + 1,
      () => 0,
      () => undefined,
    ),
    idOf: fc.constantFrom(
      (n) => `id${n}`,
      () => "same",
      () => "",
    ),
    repeats: fc.boolean(),
  });
  const property = fc.property(calls, habits, (made, { indexOf, idOf, repeats }) => {
    const assembler = new CallAssembler(String);
    const events = [];
    for (const [n, { name, json, places }] of made.entries()) {
      for (const [at, piece] of cutAt(json, places).entries()) {
        const heading = at === 0 || repeats ? { id: idOf(n), name } : {};
        assembler.add({
          index: indexOf(n),
          id: heading.id,
          function: { name: heading.name, arguments: piece },
        });
        events.push(...assembler.drain(false));
      }
    }
    const read = [...events, ...assembler.drain(true)].map(({ name, json }) => name ?? json ?? ";");
    expect(read.join("")).toBe(made.map(({ name, json }) => `${name}${json};`).join(""));
  });
  fc.assert(property, SEEDED);
});

test("events come whole, wherever their bytes are cut and whichever way their lines end", () => {
  const endings = fc.constantFrom("\n", "\r\n", "\r");
  const property = fc.asyncProperty(fc.array(objects), endings, cuts, async (data, end, places) => {
    const bytes = Buffer.from(data.map((json) => `: ping${end}data: ${json}${end}${end}`).join(""));
    const writes = cutAt(new Uint8Array(bytes), places).filter(({ length }) => length > 0);
    function pull(body) {
      if (writes.length > 0) return body.enqueue(writes.shift());
      body.close();
      body.byobRequest?.respond(0);
    }
    const response = new Response(new ReadableStream({ type: "bytes", pull }));
    expect((await Array.fromAsync(readEventData(response))).flat()).toEqual(data);
  });
  return fc.assert(property, SEEDED);
});
