import type { Model } from "../agent/models/model.ts";
import { modelOf } from "../agent/models/resolve.ts";
import type { Provider } from "../agent/provider.ts";
import { anthropicProvider } from "../agent/providers/anthropic.ts";
import { VitrineError } from "../protocol/errors.ts";
import type { Env } from "./env.ts";
import { type Settings, settingsOf } from "./settings.ts";

/** What a conversation keeps for life, because its transcript makes sense to nothing else. */
export type PinnedModel = Pick<Model, "id" | "provider" | "transport">;

/** The models that the operator offers. The first is the default. */
export function modelsOf(env: Env): Model[] {
  const settings = settingsOf(env);
  const listed = new Set([settings.MODEL ?? [], settings.MODELS].flat());
  const fallback = settings.ANTHROPIC_API_KEY ? "claude-sonnet-5-6" : "gpt-5.4";
  return (listed.size > 0 ? [...listed] : [fallback]).map((id) => describe(id, settings));
}

/** The model for a new conversation: the one that was asked for, or else the first on offer. */
export function chooseModel(offered: Model[], id: string | undefined): PinnedModel {
  const model = offered.find((candidate) => id === undefined || candidate.id === id);
  if (model) return { id: model.id, provider: model.provider, transport: model.transport };
  const ids = offered.map((candidate) => candidate.id).join(", ") || "none";
  throw new VitrineError("invalid_request", `That model is not on offer. These are: ${ids}.`);
}

/** A conversation's model, with today's prices and abilities. */
export function pinnedModelOf(env: Env, pinned: PinnedModel): Model {
  return { ...describe(pinned.id, settingsOf(env)), ...pinned };
}

function describe(id: string, settings: Settings): Model {
  const hasOpenAi = settings.OPENAI_API_KEY ?? settings.OPENAI_BASE_URL;
  const others = settings.ANTHROPIC_API_KEY ? (["anthropic"] as const) : [];
  return modelOf(id, {
    table: settings.MODEL_TABLE,
    providers: hasOpenAi ? ["openai", ...others] : ["anthropic"],
    transport: settings.WIDGET_TRANSPORT,
  });
}

export function providerOf(env: Env, model: Model): Provider {
  const settings = settingsOf(env);
  if (!settings.ANTHROPIC_API_KEY) throw new VitrineError("misconfigured", "No key.");
  return anthropicProvider(
    model,
    { apiKey: settings.ANTHROPIC_API_KEY, baseUrl: settings.ANTHROPIC_BASE_URL },
    settings.EFFORT,
  );
}
