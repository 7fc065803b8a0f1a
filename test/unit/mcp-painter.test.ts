import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Painter } from "../../src/hosts/mcp/painter.ts";
import { SEEDED } from "../support/property.ts";

const CODE = fc.string({ unit: fc.constantFrom("<p>", "a", "\\", "\\u", "0", "😀", "\n") });
const PREVIEWS = fc.array(fc.tuple(fc.nat(40), fc.constantFrom("", "\\", "\\u00")));

test("however a host cuts and mends its previews, exactly the real code runs, once", () => {
  const property = fc.property(CODE, PREVIEWS, (code, previews) => {
    const told = [];
    const painter = new Painter((message) => told.push(message));
    for (const [length, litter] of previews) painter.grow(code.slice(0, length) + litter);
    painter.complete(code);
    painter.run(code);
    painter.run(code);

    const writes = told.filter(({ type }) => type === "write").map((message) => message.code);
    const [ending, ...more] = told.filter(({ type }) => type !== "write");
    expect(more).toEqual([]);
    expect(ending.type === "finish" ? writes.join("") : ending.code).toBe(code);
    if (previews.every(([, litter]) => !litter)) expect(ending.type).toBe("finish");
  });
  fc.assert(property, SEEDED);
});
