import { drawForAnyScreen } from "../../components/document.ts";
import { modeOf } from "../../durable/modes.ts";
import { settingsOf } from "../../durable/settings.ts";
import {
  documentKey,
  hasExpired,
  type LinkPolicy,
  linkPolicyKey,
  type PublishedLink,
  recordKey,
} from "../../durable/share/published.ts";
import { notFound } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { linkCache } from "../../protocol/link-cache.ts";
import { type SharedWidget, ShareId } from "../../protocol/shares.ts";
import { signWidgetUrl, widgetOriginFor } from "../../protocol/widget-url.ts";
import type { AppContext } from "../router.ts";

export interface OpenLink {
  link: PublishedLink;
  cdn: boolean;
}

const readRecord = linkCache<PublishedLink>(JSON.parse);
const readBlocks = linkCache((json) => drawForAnyScreen(JSON.parse(json)));
const readPolicy = linkCache<LinkPolicy>(JSON.parse);

/** The link that the path names, if the public may see it now. It calls no object. */
export async function findLink(c: AppContext): Promise<OpenLink | undefined> {
  const id = ShareId.safeParse(c.req.param("id")).data;
  const link = id && (await readRecord(c.env.WIDGETS, recordKey(id), c.executionCtx));
  if (!link || hasExpired(link)) return undefined;
  const policy = await readPolicy(c.env.WIDGETS, linkPolicyKey(link.owner.tenant), c.executionCtx);
  if (!policy?.open) return undefined;
  const allowsWidgets = modeOf(c.env, policy) !== "components";
  return link.type === "blocks" || allowsWidgets ? { link, cdn: policy.cdn } : undefined;
}

/** Unknown, revoked, expired and closed links get one answer, so that none tells which it is. */
export async function widgetLinkIn(c: AppContext): Promise<OpenLink> {
  const found = await findLink(c);
  if (found?.link.type !== "widget") throw notFound("link");
  return found;
}

/** The markup of a link to blocks, drawn once for all the views of a moment. */
export function blocksOf(c: AppContext, { link }: OpenLink): Promise<string | undefined> {
  return readBlocks(c.env.WIDGETS, documentKey(link.id), c.executionCtx);
}

export function sharedWidgetOf(c: AppContext, { link, cdn }: OpenLink): SharedWidget {
  const { WIDGET_ORIGIN, WIDGET_URL_SECRET } = settingsOf(c.env);
  const { id, title, includeState, frozen, expiresAt } = link;
  const expires = Math.min(Date.now() + LIMITS.linkUrlMs, expiresAt ?? Infinity);
  // Any site may embed a link, and a frame's policy must allow every one of its ancestors.
  const grant = {
    document: documentKey(id),
    ancestors: ["*"],
    cdn,
    expires: Math.floor(expires / 1000),
  };
  // A hostname is seen by resolvers, so it must not be the link's secret.
  const origin = widgetOriginFor(WIDGET_ORIGIN, id.slice(0, 4));
  return { title, includeState, frozen, url: signWidgetUrl(origin, grant, WIDGET_URL_SECRET) };
}
