import * as z from "zod";
import { lenient } from "../tool.ts";
import { type Model, ModelTable, Transport } from "./model.ts";

const Address = z.url({ protocol: /^https?$/ });

export const ModelSettings = z.object({
  ANTHROPIC_API_KEY: z.string().optional(),
  ANTHROPIC_BASE_URL: Address.default("https://api.anthropic.com"),
  OPENAI_API_KEY: z.string().optional(),
  OPENAI_BASE_URL: Address.optional(),
  MODEL: z.string().optional(),
  MODELS: z
    .string()
    .default("")
    .transform((list) => list.match(/[^\s,]+/g) ?? []),
  MODEL_TABLE: lenient(ModelTable.default({})),
  WIDGET_TRANSPORT: Transport.optional(),
  EFFORT: z.enum(["low", "medium", "high", "xhigh", "max"]).default("low"),
});
export type ModelSettings = z.infer<typeof ModelSettings>;

export type Effort = ModelSettings["EFFORT"];

/** Both are always given, because an SDK takes whichever is missing from the environment. */
export interface Endpoint {
  apiKey: string;
  baseUrl: string;
}

/** Whether a model can be reached at all. A local OpenAI-compatible server needs no key. */
export function namesProvider(given: Record<string, unknown>): boolean {
  return Boolean(given.ANTHROPIC_API_KEY || given.OPENAI_API_KEY || given.OPENAI_BASE_URL);
}

export function endpointOf(
  { ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL, OPENAI_API_KEY, OPENAI_BASE_URL }: ModelSettings,
  provider: Model["provider"],
): Endpoint | undefined {
  if (provider === "anthropic") {
    return ANTHROPIC_API_KEY
      ? { apiKey: ANTHROPIC_API_KEY, baseUrl: ANTHROPIC_BASE_URL }
      : undefined;
  }
  if (!OPENAI_API_KEY && !OPENAI_BASE_URL) return undefined;
  // The SDK insists on a key, even for a server that reads none.
  return {
    apiKey: OPENAI_API_KEY ?? "none",
    baseUrl: OPENAI_BASE_URL ?? "https://api.openai.com/v1",
  };
}
