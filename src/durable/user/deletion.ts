import { notFound } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { conversationOf, tenantOf } from "../addresses.ts";
import { revokeLink } from "./links.ts";
import type { UserState } from "./state.ts";

export async function deleteConversation(state: UserState, id: string): Promise<void> {
  if (!state.conversations.markDeleting(id)) throw notFound("conversation");
  await state.storage.setAlarm(Date.now() + LIMITS.resumeDeletionMs);
  await destroy(state, id);
}

/** Deletes some of the conversations that are marked, and returns whether none is left. */
export async function deleteSome(state: UserState): Promise<boolean> {
  const { storage, conversations } = state;
  const marked = conversations.deleting();
  if (marked.length === 0) return true;
  // The platform gives up on an alarm that keeps failing, so the next is set before the work.
  await storage.setAlarm(Date.now() + LIMITS.resumeDeletionMs);
  await Promise.all(marked.map((id) => destroy(state, id)));
  if (state.isGone || conversations.deleting().length === 0) return true;
  await storage.setAlarm(Date.now());
  return false;
}

/** Retention and the deletion of a user or a tenant all come down to this. It may run again. */
async function destroy(state: UserState, id: string): Promise<void> {
  const { env, owner, conversations, links, stored } = state;
  await state.linkChanges.run(async () => {
    for (const link of state.isGone ? [] : links.idsOf(id)) await revokeLink(state, link);
  });
  await conversationOf(env, owner, id).destroy();
  if (state.isGone) return;
  stored.set(id, 0);
  await tenantOf(env, owner.tenant).noteStored(owner.user, stored.total);
  if (!state.isGone) conversations.remove(id);
}
