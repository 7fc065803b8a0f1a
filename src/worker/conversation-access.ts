import * as z from "zod";
import { conversationOf, type Remote, userOf } from "../durable/addresses.ts";
import type { ConversationObject } from "../durable/conversation/object.ts";
import type { Viewer } from "../durable/conversation/viewer.ts";
import type { UserObject } from "../durable/user/object.ts";
import { notFound } from "../protocol/errors.ts";
import { ownOrigin } from "./identity/origins.ts";
import type { AppContext } from "./router.ts";

export const IdempotencyHeaders = z.object({
  "idempotency-key": z.string().min(1).max(255).optional(),
});

export const ConversationParams = z.object({ id: z.string() });
export const WidgetParams = ConversationParams.extend({ widget: z.string() });

export const VersionQuery = z.object({ version: z.coerce.number().int().positive().optional() });

export function ownUser(c: AppContext): Remote<UserObject> {
  return userOf(c.env, c.var.principal);
}

/** The caller's own conversation that the path names. */
export function conversationIn(c: AppContext): Remote<ConversationObject> {
  const id = c.req.param("id") ?? "";
  if (!/^\w{1,64}$/.test(id)) throw notFound("conversation");
  return conversationOf(c.env, c.var.principal, id);
}

export function viewerOf(c: AppContext, reports?: boolean): Viewer {
  const { allowedOrigins, cdn } = c.var.policy;
  const ancestors = [ownOrigin(c), ...allowedOrigins];
  return { ancestors, cdn, grounds: c.var.credential.grounds, reports };
}
