import type { Path } from "../streaming/input-decoder.ts";

/** The part of JSON Schema that says what may stand where. */
export interface Shape {
  type?: string | string[];
  anyOf?: Shape[];
  enum?: unknown[];
  properties?: Record<string, Shape>;
  items?: Shape;
  maxItems?: number;
  maxLength?: number;
}

/** What a schema says of a value that has just begun at a path, or nothing if it forbids it. */
export function shapeAt(root: Shape, path: Path, value: unknown): Shape | undefined {
  const shapes = path.reduce(
    (parents, key) => parents.flatMap((parent) => choicesOf(childOf(parent, key))),
    [root],
  );
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  const types = Number.isInteger(value) ? [type, "integer"] : [type];
  return shapes.find((shape) => [shape.type].flat().some((one) => types.includes(one ?? "")));
}

function childOf({ properties = {}, items, maxItems = Infinity }: Shape, key: string | number) {
  if (typeof key === "number") return key < maxItems ? items : undefined;
  return Object.hasOwn(properties, key) ? properties[key] : undefined;
}

function choicesOf(shape: Shape | undefined): Shape[] {
  return shape ? (shape.anyOf?.flatMap(choicesOf) ?? [shape]) : [];
}
