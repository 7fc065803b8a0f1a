import { notFound, VitrineError } from "../../protocol/errors.ts";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Share, ShareChange, ShareRequest } from "../../protocol/shares.ts";
import { conversationOf, shareOf, tenantOf } from "../addresses.ts";
import type { Excerpt } from "../conversation/excerpt.ts";
import type { Edition } from "../share/object.ts";
import type { Revocation } from "../tenant/link-changes.ts";
import { pinData, unpinData } from "./link-data.ts";
import type { UserState } from "./state.ts";

// The owner's User object runs these one at a time.

/** `origin` is the app's, which the link's URL begins with. */
export async function createLink(
  state: UserState,
  request: ShareRequest,
  origin: string,
): Promise<Share> {
  const { env, owner, conversations, links } = state;
  if (!conversations.has(request.conversation)) throw notFound("conversation");
  if (links.size >= LIMITS.linksPerUser) {
    throw new VitrineError("conflict", `You have ${LIMITS.linksPerUser} links. Revoke one first.`);
  }
  const conversation = conversationOf(env, owner, request.conversation);
  const { title, version, queries, ...edition } = await conversation.excerpt(request);
  const id = newId();
  const link: Share = {
    includeState: false,
    expiresAt: null,
    ...request,
    id,
    url: `${origin}/s/${id}`,
    title,
    version,
    queries,
    frozen: false,
    createdAt: Date.now(),
  };
  // It is listed before it is public, so that no interruption leaves a link that nobody can revoke.
  links.save(link);
  try {
    await tenantOf(env, owner.tenant).addLink({ ...link, user: owner.user });
    const data = await pinData(state, link);
    if (data) {
      link.queries = data.queries;
      links.save(link);
    }
    await publish(state, link, { ...edition, data });
  } catch (error) {
    await revokeLink(state, id);
    throw error;
  }
  return link;
}

export async function changeLink(
  state: UserState,
  id: string,
  change: ShareChange,
): Promise<Share> {
  const { refresh, ...terms } = change;
  const before = state.links.get(id);
  if (before.widget === undefined && (terms.version || terms.includeState)) {
    throw new VitrineError("invalid_request", "An answer has no versions and no state.");
  }
  let link = { ...before, ...terms };
  const edition: Edition = terms.includeState === false ? { seed: [] } : {};
  const takesNewVersion = refresh || terms.version !== undefined;
  if (takesNewVersion || terms.includeState) {
    const { title, version, document, seed, queries } = await excerptFor(state, link, change);
    link = { ...link, title, version };
    edition.document = document;
    edition.seed ??= seed;
    if (takesNewVersion) {
      edition.data = await pinData(state, { ...link, queries });
      link.queries = edition.data?.queries;
    }
  }
  await publish(state, link, edition);
  if (edition.data === null) await unpinData(state, before);
  if (link.title !== before.title) {
    await tenantOf(state.env, state.owner.tenant).retitleLink(id, link.title);
  }
  state.links.save(link);
  return link;
}

/** Safe to run again. With a `revocation`, it goes in the audit log. */
export async function revokeLink(
  state: UserState,
  id: string,
  revocation?: Revocation,
): Promise<void> {
  const { env, owner, links, stored } = state;
  await shareOf(env, id).destroy(id);
  const link = links.find(id);
  if (link) await unpinData(state, link);
  await tenantOf(env, owner.tenant).removeLink(id, revocation);
  stored.set(`${id}/document`, 0);
  stored.set(`${id}/seed`, 0);
  links.remove(id);
}

/** State is copied only when that is asked for, and never just because a version is new. */
function excerptFor({ env, owner }: UserState, link: Share, change: ShareChange): Promise<Excerpt> {
  const { widget, turn = 0 } = link;
  const version = change.refresh ? change.version : link.version;
  const request = widget ? { widget, version, includeState: change.includeState } : { turn };
  return conversationOf(env, owner, link.conversation).excerpt(request);
}

/** The owner's copies count against their storage. What viewers store has the link's own limit. */
function publish({ env, owner, stored }: UserState, link: Share, edition: Edition): Promise<void> {
  const { id, title, includeState, frozen, expiresAt } = link;
  const { document, seed } = edition;
  if (document) stored.set(`${id}/document`, Buffer.byteLength(document));
  const seedBytes = seed?.reduce((sum, { bytes }) => sum + bytes, 0);
  if (seedBytes !== undefined) stored.set(`${id}/seed`, seedBytes);
  const type = link.widget === undefined ? "blocks" : "widget";
  const record = { id, type, title, includeState, frozen, expiresAt, owner } as const;
  return shareOf(env, id).publish(record, edition);
}
