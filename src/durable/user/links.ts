import { VitrineError } from "../../protocol/errors.ts";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Share, ShareChange, ShareRequest } from "../../protocol/shares.ts";
import { conversationOf, type Principal, shareOf, tenantOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import type { Edition } from "../share/object.ts";
import type { StoredBytes } from "../stored-bytes.ts";
import type { Revocation } from "../tenant/link-changes.ts";
import { pinData, unpinData } from "./link-data.ts";
import type { LinkList } from "./link-list.ts";

/** The owner of some links. Their User object runs these functions one at a time. */
export interface LinkOwner {
  env: Env;
  owner: Principal;
  links: LinkList;
  stored: StoredBytes;
}

/** `origin` is the app's, which the link's URL begins with. */
export async function createLink(
  by: LinkOwner,
  request: ShareRequest,
  origin: string,
): Promise<Share> {
  const { env, owner, links } = by;
  if (links.size >= LIMITS.linksPerUser) {
    throw new VitrineError("conflict", `You have ${LIMITS.linksPerUser} links. Revoke one first.`);
  }
  const conversation = conversationOf(env, owner, request.conversation);
  const { title, version, queries, ...edition } = await conversation.excerpt(request);
  const id = newId();
  const share: Share = {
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
  links.save(share);
  try {
    await tenantOf(env, owner.tenant).addLink({ ...share, user: owner.user });
    const data = await pinData(by, share);
    if (data) links.save(Object.assign(share, { queries: data.queries }));
    await publish(by, share, { ...edition, data });
  } catch (error) {
    await revokeLink(by, id);
    throw error;
  }
  return share;
}

export async function changeLink(by: LinkOwner, id: string, change: ShareChange): Promise<Share> {
  const { refresh, ...terms } = change;
  const before = by.links.get(id);
  const share = { ...before, ...terms };
  const { widget, turn = 0 } = share;
  if (widget === undefined && (terms.version || terms.includeState)) {
    throw new VitrineError("invalid_request", "An answer has no versions and no state.");
  }
  const edition: Edition = terms.includeState === false ? { seed: [] } : {};
  if (refresh || terms.version || terms.includeState) {
    // State is copied only when that is asked for, and never along with a new version.
    const wanted = {
      version: refresh ? terms.version : share.version,
      includeState: terms.includeState,
    };
    const conversation = conversationOf(by.env, by.owner, share.conversation);
    const { title, version, seed, queries, ...copy } = await conversation.excerpt(
      widget ? { widget, ...wanted } : { turn },
    );
    Object.assign(share, { title, version });
    Object.assign(edition, copy, seed && { seed });
    if (refresh || terms.version) {
      edition.data = await pinData(by, { ...share, queries });
      share.queries = edition.data?.queries;
    }
  }
  await publish(by, share, edition);
  if (edition.data === null) await unpinData(by, before);
  by.links.save(share);
  return share;
}

/** Safe to run again. With a `revocation`, it goes in the audit log. */
export async function revokeLink(
  by: LinkOwner,
  id: string,
  revocation?: Revocation,
): Promise<void> {
  const { env, owner, links, stored } = by;
  await shareOf(env, id).destroy(id);
  const share = links.find(id);
  if (share) await unpinData(by, share);
  await tenantOf(env, owner.tenant).removeLink(id, revocation);
  stored.set(`${id}/document`, 0);
  stored.set(`${id}/seed`, 0);
  links.remove(id);
}

export async function revokeLinksOf(by: LinkOwner, conversation: string): Promise<void> {
  for (const id of by.links.idsOf(conversation)) await revokeLink(by, id);
}

/** The owner's copies count against their storage. What viewers store has the link's own limit. */
function publish({ env, owner, stored }: LinkOwner, share: Share, edition: Edition): Promise<void> {
  const { id, title, includeState, frozen, expiresAt } = share;
  const { document, seed } = edition;
  if (document) stored.set(`${id}/document`, Buffer.byteLength(document));
  const seedBytes = seed?.reduce((sum, { bytes }) => sum + bytes, 0);
  if (seedBytes !== undefined) stored.set(`${id}/seed`, seedBytes);
  const type = share.widget === undefined ? "blocks" : "widget";
  const link = { id, type, title, includeState, frozen, expiresAt, owner } as const;
  return shareOf(env, id).publish(link, edition);
}
