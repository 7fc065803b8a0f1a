import * as z from "zod";
import definitions from "../../dist/component-definitions.js";

/** Every component by name, as the server checks it. Browsers import `draw.ts` instead. */
export const REGISTRY = new Map(
  Array.from(definitions, ([name, { description, schema, action, fromResult }]) => [
    name,
    { name, description, action, fromResult, props: schema(z) },
  ]),
);
