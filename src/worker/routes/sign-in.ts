import { createMiddleware } from "hono/factory";
import { tenantOf } from "../../durable/addresses.ts";
import { tenantNamedBy } from "../../durable/secrets.ts";
import { settingsOf } from "../../durable/settings.ts";
import { forgetPolicy } from "../../durable/tenant/policy.ts";
import { invitationIsDead } from "../../durable/tenant/sign-in.ts";
import { SignInRequest } from "../../protocol/credentials.ts";
import { InvitationPreview } from "../../protocol/members.ts";
import { limitBody } from "../guards.ts";
import { beginSession, clearCookie, readCookie } from "../identity/cookies.ts";
import { signInOperator, signOutOperator } from "../identity/operator.ts";
import { requireOwnOrigin } from "../identity/origins.ts";
import { readToken } from "../identity/tokens.ts";
import { type AppEnv, createRouter, givesJson, givesNothing, takesJson } from "../router.ts";

const request = { body: takesJson(SignInRequest) };

/** Another site must not be able to sign a person out, or in as someone else. */
const fromOwnPages = createMiddleware<AppEnv>((c, next) => {
  requireOwnOrigin(c);
  return limitBody(c, next);
});

function tenantOfInvitation(secret: string): string {
  const tenant = tenantNamedBy("invitation", secret);
  if (!tenant) throw invitationIsDead();
  return tenant;
}

export const signIn = createRouter();

signIn.openapi(
  {
    method: "post",
    path: "/auth/invitation",
    summary: "Look at an invitation without using it",
    middleware: fromOwnPages,
    request,
    responses: givesJson(InvitationPreview, "Whom it is for, and where to."),
  },
  async (c) => {
    const { token } = c.req.valid("json");
    return c.json(await tenantOf(c.env, tenantOfInvitation(token)).previewInvitation(token), 200);
  },
);

signIn.openapi(
  {
    method: "post",
    path: "/auth/join",
    summary: "Sign in with an invitation",
    middleware: fromOwnPages,
    request,
    responses: givesNothing("The cookie is set, and the invitation is spent."),
  },
  async (c) => {
    const { token } = c.req.valid("json");
    const tenant = tenantOfInvitation(token);
    await beginSession(c, tenant, await tenantOf(c.env, tenant).acceptInvitation(token));
    return c.body(null, 204);
  },
);

signIn.openapi(
  {
    method: "post",
    path: "/auth/operator",
    summary: "Sign in as the operator, with ADMIN_TOKEN",
    middleware: fromOwnPages,
    request,
    responses: givesNothing("The operator's cookie is set."),
  },
  async (c) => {
    await signInOperator(c, c.req.valid("json").token);
    return c.body(null, 204);
  },
);

signIn.openapi(
  {
    method: "post",
    path: "/auth/sign-out",
    summary: "Sign out, as a member and as the operator",
    middleware: fromOwnPages,
    responses: givesNothing("The cookies are cleared, and a copy of one is no good either."),
  },
  async (c) => {
    const claims = await readToken(settingsOf(c.env), "cookie", readCookie(c, "session") ?? "");
    if (claims) {
      await tenantOf(c.env, claims.tenant).signOut(claims.user, claims.grounds.at(-1) ?? "");
      forgetPolicy(claims.tenant);
    }
    clearCookie(c, "session");
    await signOutOperator(c);
    return c.body(null, 204);
  },
);
