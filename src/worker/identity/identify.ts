import { createMiddleware } from "hono/factory";
import type { Principal } from "../../durable/addresses.ts";
import { digestOf, tenantNamedBy } from "../../durable/secrets.ts";
import { isSingleUser, settingsOf } from "../../durable/settings.ts";
import {
  type Grounds,
  lastPolicyOf,
  notAccepted,
  policyOf,
  refusalOf,
} from "../../durable/tenant/policy.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { SERVICE_USER } from "../../protocol/members.ts";
import type { Session } from "../../protocol/requests.ts";
import { LOCAL } from "../../protocol/tenant.ts";
import { countStranger } from "../request-rate.ts";
import type { AppContext, AppEnv } from "../router.ts";
import { readCookie } from "./cookies.ts";
import { requireListedOrigin, requireOwnOrigin, requireThisMachine } from "./origins.ts";
import { readToken } from "./tokens.ts";

type Caller = Principal & { via: Session["via"]; grounds: Grounds };

/** Locally, other bearers are ignored: clients that insist on one may send any. */
const ISSUED_BY_US = /^(vk_|eyJ)/;

/** Finds out who is asking, and refuses them unless their tenant's policy still lets them in. */
export const identify = createMiddleware<AppEnv>(async (c, next) => {
  const { tenant, user, via, grounds } = await callerOf(c);
  const policy = await policyOf(c.env, tenant);
  if (via === "key" || via === "token") requireListedOrigin(c, policy);
  const refusal = refusalOf(policy, grounds);
  if (refusal) throw refusal;

  // A user token is handed to pages on other sites, so it never administers, whoever its user is.
  const role = via === "key" || (via !== "token" && policy.admins.has(user)) ? "admin" : "member";
  c.set("principal", { tenant, user, role });
  c.set("credential", { via, grounds });
  c.set("policy", policy);
  await next();
});

export function bearerOf(c: AppContext): string | undefined {
  return /^Bearer +(\S.*)$/i.exec(c.req.header("Authorization") ?? "")?.[1];
}

async function callerOf(c: AppContext): Promise<Caller> {
  const bearer = bearerOf(c);
  if (isSingleUser(c.env) && !ISSUED_BY_US.test(bearer ?? "")) {
    requireThisMachine(c);
    return { tenant: LOCAL, user: LOCAL, via: "local", grounds: [] };
  }
  if (bearer === undefined) {
    const caller = await holderOfToken(c, "cookie", readCookie(c, "session"));
    requireOwnOrigin(c);
    return caller;
  }
  const tenant = tenantNamedBy("key", bearer);
  return tenant ? holderOfKey(c, tenant, digestOf(bearer)) : holderOfToken(c, "token", bearer);
}

async function holderOfToken(c: AppContext, via: "token" | "cookie", token = ""): Promise<Caller> {
  const claims = await readToken(settingsOf(c.env), via, token);
  if (!claims) throw notAccepted();
  return { ...claims, via };
}

async function holderOfKey(c: AppContext, tenant: string, digest: string): Promise<Caller> {
  if (!lastPolicyOf(tenant)?.keys.has(digest)) countStranger(c);
  const key =
    (await policyOf(c.env, tenant)).keys.get(digest) ??
    // It may be newer than the cached policy.
    (await policyOf(c.env, tenant, LIMITS.policyRecheckMs)).keys.get(digest);
  if (!key) throw notAccepted();
  // A user's key is a user's token that does not expire, and has no more rights than one.
  const via = key.user ? "token" : "key";
  return { tenant, user: key.user ?? SERVICE_USER, via, grounds: [key.id] };
}
