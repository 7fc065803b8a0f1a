import * as z from "zod";
import { tenantOf, userOf } from "../../durable/addresses.ts";
import { type PublishedLink, recordKey } from "../../durable/share/published.ts";
import { notFound } from "../../protocol/errors.ts";
import { OPERATOR } from "../../protocol/members.ts";
import { ShareId, TenantSharePage } from "../../protocol/shares.ts";
import { actorOf, ownTenant } from "../identity/admin.ts";
import { createRouter, givesJson, givesNothing, NumberedPage } from "../router.ts";

const params = z.object({ id: z.string() });
const action = "link.taken_down";

/** How a tenant's admin finds the links of its users, and revokes them. */
export const takedowns = createRouter();

takedowns.openapi(
  {
    method: "get",
    path: "/tenant/shares",
    summary: "List the tenant's links",
    request: { query: NumberedPage },
    responses: givesJson(TenantSharePage, "One page of them, newest first."),
  },
  async (c) => c.json(await ownTenant(c).links(c.req.valid("query").cursor), 200),
);

takedowns.openapi(
  {
    method: "delete",
    path: "/tenant/shares/{id}",
    summary: "Take down one of the tenant's links",
    request: { params },
    responses: givesNothing("It is revoked."),
  },
  async (c) => {
    const { id } = c.req.valid("param");
    const { tenant } = c.var.principal;
    const user = await ownTenant(c).ownerOfLink(id);
    await userOf(c.env, { tenant, user }).revokeLink(id, { actor: actorOf(c), action });
    return c.body(null, 204);
  },
);

/** The same for the operator, who needs only a link's id. */
export const takedownsByOperator = createRouter();

takedownsByOperator.openapi(
  {
    method: "get",
    path: "/admin/tenants/{id}/shares",
    summary: "List a tenant's links",
    request: { params, query: NumberedPage },
    responses: givesJson(TenantSharePage, "One page of them, newest first."),
  },
  async (c) => {
    const tenant = tenantOf(c.env, c.req.valid("param").id);
    return c.json(await tenant.links(c.req.valid("query").cursor), 200);
  },
);

takedownsByOperator.openapi(
  {
    method: "delete",
    path: "/admin/shares/{id}",
    summary: "Take down any link",
    request: { params: z.object({ id: ShareId }) },
    responses: givesNothing("It is revoked, and its tenant's audit log says so."),
  },
  async (c) => {
    const { id } = c.req.valid("param");
    const link = await (await c.env.WIDGETS.get(recordKey(id)))?.json<PublishedLink>();
    if (!link) throw notFound("link");
    await userOf(c.env, link.owner).revokeLink(id, { actor: OPERATOR, action });
    return c.body(null, 204);
  },
);
