import { Refusal } from "./api-error.ts";
import { COMPATIBLE, MODELS, type ModelTraits } from "./models.ts";
import { Body } from "./schema.ts";

const MAX_REQUEST_BYTES = 32 * 1024 * 1024;
const NEW_FIELDS = ["output_config", "cache_control", "eager_input_streaming"];
const BOUNDS = /"(minimum|maximum|minLength|maxLength|maxItems|multipleOf)":\d/;

export interface Admitted {
  /** As it was sent. */
  json: unknown;
  body: Body;
  traits: ModelTraits;
}

/** Reads a request, and refuses it for anything wrong outside its history. */
export async function admit(request: Request, apiKey: string): Promise<Admitted> {
  const { headers } = request;
  if (request.method !== "POST" || new URL(request.url).pathname !== "/v1/messages") {
    throw new Refusal("Not found", 404);
  }
  if (headers.get("authorization") !== `Bearer ${apiKey}` && headers.get("x-api-key") !== apiKey) {
    throw new Refusal("invalid API key", 401);
  }
  if (!headers.has("anthropic-version")) throw new Refusal("anthropic-version: header is required");

  const json = parseJson(await request.arrayBuffer());
  const { data: body, error } = Body.safeParse(json);
  if (!body) {
    throw new Refusal(error.issues.map((i) => `${i.path.join(".")}: ${i.message}`).join("; "));
  }
  const traits = body.model.startsWith("claude-") ? MODELS.get(body.model) : COMPATIBLE;
  if (!traits) throw new Refusal(`model: ${body.model}`, 404);
  checkBetas(body, headers.get("anthropic-beta") ?? "");
  checkTraits(body, traits);
  if (traits === COMPATIBLE) refuseNewFields(body);
  checkTools(body);
  return { json, body, traits };
}

export function parseJson(bytes: ArrayBuffer): unknown {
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

function checkBetas(body: Body, betas: string): void {
  const needs = (beta: string, field: string) => {
    if (!betas.includes(beta)) throw new Refusal(`${field}: needs the beta ${beta}`);
  };
  if (body.thinking?.block_binding) needs("thinking-binding-controls-2026-08-01", "block_binding");
  if (body.compaction) needs("compact-2026-09-04", "compaction");
  if (body.compaction && body.context_management) {
    throw new Refusal("compaction: cannot be combined with context_management");
  }
  for (const { type } of body.context_management?.edits ?? []) {
    needs(
      type === "compact_20260112" ? "compact-2026-01-12" : "context-management-2025-06-27",
      type,
    );
  }
}

function checkTraits(body: Body, { maxOutputTokens, alwaysThinks }: ModelTraits): void {
  if (body.max_tokens > maxOutputTokens) {
    throw new Refusal(`max_tokens: ${body.max_tokens} > ${maxOutputTokens}, the model's maximum`);
  }
  if (!alwaysThinks) return;
  if (body.tool_choice?.type === "any" || body.tool_choice?.type === "tool") {
    throw new Refusal(`tool_choice: ${body.model} does not support forced tool use`);
  }
  if (body.thinking?.type === "disabled") {
    throw new Refusal(`thinking: cannot be disabled for ${body.model}`);
  }
}

function refuseNewFields(body: Body): void {
  const given = [body, ...body.tools].flatMap(Object.keys);
  const field = NEW_FIELDS.find((name) => given.includes(name));
  if (field) throw new Refusal(`${field}: Extra inputs are not permitted`);
}

function checkTools({ tools }: Body): void {
  if (new Set(tools.map((tool) => tool.name)).size < tools.length) {
    throw new Refusal("tools: names must be unique");
  }
  for (const tool of tools) {
    const bound = tool.strict && BOUNDS.exec(JSON.stringify(tool.input_schema))?.[1];
    if (bound) throw new Refusal(`tools.${tool.name}: a strict tool does not support ${bound}`);
  }
}
