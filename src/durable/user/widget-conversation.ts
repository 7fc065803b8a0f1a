import { type Principal, userOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import { chooseModel, modelsOf } from "../models.ts";
import { modeOf, refuseWithoutWidgets } from "../modes.ts";
import type { Policy } from "../tenant/policy.ts";

/** Begins a conversation to hold a widget from elsewhere. If `fill` fails, none is left behind. */
export async function withWidgetConversation<Result>(
  { env, principal, policy }: { env: Env; principal: Principal; policy: Policy },
  fill: (conversation: string) => Promise<Result>,
): Promise<Result> {
  refuseWithoutWidgets(modeOf(env, policy));
  const model = chooseModel(modelsOf(env, policy), undefined);
  const { id } = await userOf(env, principal).createConversation(principal, model);
  try {
    return await fill(id);
  } catch (error) {
    await userOf(env, principal).deleteConversation(id);
    throw error;
  }
}
