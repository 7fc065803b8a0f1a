import type { Model } from "../agent/models/model.ts";
import { modelOf, modelsOnOffer } from "../agent/models/resolve.ts";
import { VitrineError } from "../protocol/errors.ts";
import type { Env } from "./env.ts";
import { settingsOf } from "./settings.ts";

/** What a conversation keeps for life, because its transcript makes sense to nothing else. */
export type PinnedModel = Pick<Model, "id" | "provider" | "transport">;

/** The models that the operator offers. The first is the default. */
export function modelsOf(env: Env): Model[] {
  return modelsOnOffer(settingsOf(env));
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
  return { ...modelOf(pinned.id, settingsOf(env)), ...pinned };
}
