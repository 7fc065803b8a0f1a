import type * as z from "zod";
import { Refusal } from "./refusal.ts";

const MAX_REQUEST_BYTES = 32 * 1024 * 1024;

/** A request's JSON as it was sent, and as the schema reads it. */
export async function readBody<Body>(request: Request, schema: z.ZodType<Body>) {
  const json = parseJson(await request.arrayBuffer());
  const result = schema.safeParse(json);
  if (result.success) return { json, body: result.data };
  const reasons = result.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new Refusal(reasons.join("; "));
}

function parseJson(bytes: ArrayBuffer): unknown {
  if (bytes.byteLength > MAX_REQUEST_BYTES) throw new Refusal("Request is too large", 413);
  try {
    return JSON.parse(new TextDecoder().decode(bytes), (key, value) => {
      if (key.isWellFormed() && (typeof value !== "string" || value.isWellFormed())) return value;
      throw new SyntaxError("lone surrogate in string");
    });
  } catch (error) {
    throw new Refusal(`The request body is not valid JSON: ${(error as Error).message}`);
  }
}
