import type { Model } from "../agent/models/model.ts";
import { modelOf, modelsOnOffer } from "../agent/models/resolve.ts";
import { VitrineError } from "../protocol/errors.ts";
import type { Env } from "./env.ts";
import { settingsOf } from "./settings.ts";
import { type Policy, policyOf } from "./tenant/policy.ts";

/** What a conversation keeps for life, because its transcript makes sense to nothing else. */
export type PinnedModel = Pick<Model, "id" | "provider" | "transport">;

/** The models that the operator offers, less any that a policy rules out. The first is the default. */
export function modelsOf(env: Env, policy?: Policy): Model[] {
  return modelsOnOffer(settingsOf(env)).filter(({ id }) => !policy || allows(policy, id));
}

/** A conversation outlives the operator's list, but not its tenant's permission. */
export async function confirmModel(env: Env, tenant: string, { id, name }: Model): Promise<void> {
  if (allows(await policyOf(env, tenant), id)) return;
  const message = `Your organisation no longer allows ${name}. Begin a new conversation.`;
  throw new VitrineError("forbidden", message);
}

function allows({ models }: Policy, id: string): boolean {
  return models?.includes(id) ?? true;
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
