import * as z from "zod";
import { LIMITS } from "./limits.ts";

/** Any value of a parsed body, nested no deeper than recursive code can safely follow. */
export const JsonValue = z
  .unknown()
  .refine((value) => value !== undefined, { error: "is required", abort: true })
  .refine((value) => nestsWithin(value, LIMITS.jsonDepth), {
    error: `must be nested at most ${LIMITS.jsonDepth} deep`,
    abort: true,
  })
  .describe("Any JSON value.");

function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => nestsWithin(inner, depth - 1));
}
