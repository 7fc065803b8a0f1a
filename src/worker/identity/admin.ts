import { createMiddleware } from "hono/factory";
import { type Remote, tenantOf } from "../../durable/addresses.ts";
import type { TenantObject } from "../../durable/tenant/object.ts";
import { forgetPolicy } from "../../durable/tenant/policy.ts";
import type { IssuedInvitation } from "../../durable/tenant/sign-in.ts";
import { VitrineError } from "../../protocol/errors.ts";
import type { Invitation } from "../../protocol/members.ts";
import type { AppContext, AppEnv } from "../router.ts";
import { forgetOrigins, ownOrigin } from "./origins.ts";

/** Lets only an admin through, and has their changes show at once in this isolate. */
export const requireAdmin = createMiddleware<AppEnv>(async (c, next) => {
  if (c.var.principal.role !== "admin")
    throw new VitrineError("forbidden", "Only an admin can do this.");
  await next();
  if (c.req.method === "GET") return;
  forgetPolicy(c.var.principal.tenant);
  forgetOrigins();
});

export function ownTenant(c: AppContext): Remote<TenantObject> {
  return tenantOf(c.env, c.var.principal.tenant);
}

/** The caller, as the audit log names them. */
export function actorOf(c: AppContext): string {
  const { via, grounds } = c.var.credential;
  return [c.var.principal.user, ...(via === "key" ? grounds : [])].join(" ");
}

/** A browser keeps the fragment to itself, so neither a log nor a link preview gets the secret. */
export function linkTo(c: AppContext, { secret, expiresAt }: IssuedInvitation): Invitation {
  return { url: `${ownOrigin(c)}/sign-in#${secret}`, expiresAt };
}
