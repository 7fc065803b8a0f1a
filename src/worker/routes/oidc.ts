import * as z from "zod";
import { tenantOf } from "../../durable/addresses.ts";
import { settingsOf } from "../../durable/settings.ts";
import { notAccepted } from "../../durable/tenant/policy.ts";
import { isVitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { OidcRequest } from "../../protocol/oidc.ts";
import { TenantId } from "../../protocol/tenant.ts";
import { beginSession, clearCookie, readCookie, writeCookie } from "../identity/cookies.ts";
import { authorizationUrl, discover, newAttempt, personAt } from "../identity/oidc.ts";
import { ownOrigin } from "../identity/origins.ts";
import { readToken, signToken } from "../identity/tokens.ts";
import { type AppContext, createRouter } from "../router.ts";

const request = { params: z.object({ tenant: TenantId }) };

/** What the sign-in page is told, by the error's code. */
const REASONS: Record<string, string> = { forbidden: "not_a_member", suspended: "suspended" };

/** Each tenant has its own callback, so that one's provider cannot pose as another's. */
export function oidcUrls(
  c: AppContext,
  tenant: string,
): { signInUrl: string; redirectUri: string } {
  const signInUrl = `${ownOrigin(c)}/v1/auth/oidc/${tenant}`;
  return { signInUrl, redirectUri: `${signInUrl}/callback` };
}

export const oidc = createRouter();

oidc.openapi(
  {
    method: "get",
    path: "/auth/oidc/{tenant}",
    summary: "Sign in through a tenant's OpenID Connect provider",
    request,
    responses: { 302: { description: "To the provider, or to the sign-in page with an error." } },
  },
  (c) => {
    const { tenant } = c.req.valid("param");
    return redirectAfter(c, tenant, async (provider) => {
      const attempt = newAttempt();
      const seconds = LIMITS.oidcAttemptSeconds;
      const { token } = await signToken(settingsOf(c.env), "oidc", { ...attempt, tenant }, seconds);
      writeCookie(c, "oidc", token, seconds);
      const { redirectUri } = oidcUrls(c, tenant);
      return authorizationUrl(await discover(c.env, provider), redirectUri, attempt);
    });
  },
);

oidc.openapi(
  {
    method: "get",
    path: "/auth/oidc/{tenant}/callback",
    summary: "Come back from the provider",
    request,
    responses: { 302: { description: "To the app, or to the sign-in page with an error." } },
  },
  (c) => {
    const { tenant } = c.req.valid("param");
    return redirectAfter(c, tenant, async (provider) => {
      const attempt = await readToken(settingsOf(c.env), "oidc", readCookie(c, "oidc") ?? "");
      if (attempt?.tenant !== tenant) throw notAccepted();
      clearCookie(c, "oidc");
      const configuration = await discover(c.env, provider);
      const { user, mayJoin } = await personAt(configuration, provider, c.req.url, attempt);
      await beginSession(c, tenant, await tenantOf(c.env, tenant).acceptOidcUser(user, mayJoin));
      return "/";
    });
  },
);

/** A person is looking, so a failure leads to a page and not to JSON. */
async function redirectAfter(
  c: AppContext,
  tenant: string,
  step: (provider: OidcRequest) => Promise<string | URL>,
): Promise<Response> {
  const fail = (error: string) => c.redirect(`/sign-in?${new URLSearchParams({ tenant, error })}`);
  const provider = await tenantOf(c.env, tenant).oidc();
  if (!provider) return fail("not_configured");
  try {
    return c.redirect(await step(provider));
  } catch (error) {
    if (isVitrineError(error)) return fail(REASONS[error.code] ?? "failed");
    console.warn(JSON.stringify({ event: "oidc_failed", tenant, error: String(error) }));
    return fail("failed");
  }
}
