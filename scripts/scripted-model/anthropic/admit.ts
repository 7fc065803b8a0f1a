import { readBody } from "../body.ts";
import { Refusal } from "../refusal.ts";
import { COMPATIBLE, MODELS, type ModelTraits } from "./models.ts";
import { Body } from "./schema.ts";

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

  const { json, body } = await readBody(request, Body);
  const traits = body.model.startsWith("claude-") ? MODELS.get(body.model) : COMPATIBLE;
  if (!traits) throw new Refusal(`model: ${body.model}`, 404);
  checkTraits(body, traits);
  if (traits === COMPATIBLE) refuseNewFields(body);
  checkTools(body);
  return { json, body, traits };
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
