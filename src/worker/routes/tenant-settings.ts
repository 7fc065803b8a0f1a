import { modelsOf } from "../../durable/models.ts";
import { VitrineError } from "../../protocol/errors.ts";
import { OidcRequest, OidcStatus } from "../../protocol/oidc.ts";
import { Session } from "../../protocol/requests.ts";
import { SettingsChange, TenantSettings } from "../../protocol/tenant-settings.ts";
import { actorOf, ownTenant } from "../identity/admin.ts";
import { discover } from "../identity/oidc.ts";
import { type AppContext, createRouter, givesJson, givesNothing, takesJson } from "../router.ts";
import { oidcUrls } from "./oidc.ts";

/** Parsing drops the client secret. */
function statusOf(c: AppContext, provider: OidcRequest | undefined): OidcStatus {
  return OidcStatus.parse({ provider: provider ?? null, ...oidcUrls(c, c.var.principal.tenant) });
}

export const tenantSettings = createRouter();

tenantSettings.openapi(
  {
    method: "get",
    path: "/tenant/settings",
    summary: "Read your tenant's settings",
    responses: givesJson(TenantSettings, "All of them."),
  },
  async (c) => c.json(await ownTenant(c).settings(), 200),
);

tenantSettings.openapi(
  {
    method: "patch",
    path: "/tenant/settings",
    summary: "Change some of your tenant's settings",
    request: { body: takesJson(SettingsChange) },
    responses: givesJson(TenantSettings, "All of them, as they now are."),
  },
  async (c) => {
    const change = c.req.valid("json");
    const offered = modelsOf(c.env).map(({ id }) => id);
    if (change.models?.some((id) => !offered.includes(id))) {
      throw new VitrineError("invalid_request", `models: must be among ${offered.join(", ")}`);
    }
    return c.json(await ownTenant(c).changeSettings(actorOf(c), change), 200);
  },
);

tenantSettings.openapi(
  {
    method: "get",
    path: "/tenant/models",
    summary: "List the models that your tenant may choose among",
    responses: givesJson(Session.pick({ models: true }), "All of the deployment's."),
  },
  (c) => c.json({ models: modelsOf(c.env).map(({ id, name }) => ({ id, name })) }, 200),
);

tenantSettings.openapi(
  {
    method: "get",
    path: "/tenant/oidc",
    summary: "Read your tenant's OpenID Connect provider",
    responses: givesJson(OidcStatus, "All but the client secret."),
  },
  async (c) => c.json(statusOf(c, await ownTenant(c).oidc()), 200),
);

tenantSettings.openapi(
  {
    method: "put",
    path: "/tenant/oidc",
    summary: "Set your tenant's OpenID Connect provider",
    request: { body: takesJson(OidcRequest) },
    responses: givesJson(OidcStatus, "The provider answered, and is set."),
  },
  async (c) => {
    const provider = c.req.valid("json");
    await discover(c.env, provider).catch(() => {
      const message = "issuer: no OpenID Connect provider answers at this address over HTTPS";
      throw new VitrineError("invalid_request", message);
    });
    await ownTenant(c).setOidc(actorOf(c), provider);
    return c.json(statusOf(c, provider), 200);
  },
);

tenantSettings.openapi(
  {
    method: "delete",
    path: "/tenant/oidc",
    summary: "Remove your tenant's OpenID Connect provider",
    responses: givesNothing("Nobody can sign in through it now. Sessions go on."),
  },
  async (c) => {
    await ownTenant(c).setOidc(actorOf(c), undefined);
    return c.body(null, 204);
  },
);
