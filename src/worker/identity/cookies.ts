import { getCookie, setCookie } from "hono/cookie";
import { settingsOf } from "../../durable/settings.ts";
import type { Membership } from "../../durable/tenant/members.ts";
import { forgetPolicy } from "../../durable/tenant/policy.ts";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { AppContext } from "../router.ts";
import { signToken } from "./tokens.ts";

type Cookie = "session" | "operator" | "oidc";

/**
 * The widget origin may be a sibling of ours. With the `__Host-` prefix, a browser neither sends it
 * our cookies nor lets it set one. That needs HTTPS, which only the local server goes without.
 */
function prefixOf(c: AppContext): "host" | undefined {
  return settingsOf(c.env).LOCAL && c.req.url.startsWith("http://localhost") ? undefined : "host";
}

export function readCookie(c: AppContext, cookie: Cookie): string | undefined {
  return getCookie(c, `vitrine_${cookie}`, prefixOf(c));
}

export function writeCookie(c: AppContext, cookie: Cookie, value: string, maxAge: number): void {
  const options = { prefix: prefixOf(c), httpOnly: true, sameSite: "Lax", maxAge } as const;
  setCookie(c, `vitrine_${cookie}`, value, options);
}

export function clearCookie(c: AppContext, cookie: Cookie): void {
  writeCookie(c, cookie, "", 0);
}

export async function beginSession(
  c: AppContext,
  tenant: string,
  member: Membership,
): Promise<void> {
  const claims = { tenant, user: member.user, grounds: [member.id, newId(12)] };
  const { token } = await signToken(settingsOf(c.env), "cookie", claims, LIMITS.sessionSeconds);
  writeCookie(c, "session", token, LIMITS.sessionSeconds);
  forgetPolicy(tenant);
}
