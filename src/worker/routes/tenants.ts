import * as z from "zod";
import { directoryOf, tenantOf } from "../../durable/addresses.ts";
import { forgetPolicy } from "../../durable/tenant/policy.ts";
import { notFound } from "../../protocol/errors.ts";
import { Invitation, InvitationRequest, OPERATOR } from "../../protocol/members.ts";
import {
  Deletion,
  NewTenant,
  Tenant,
  TenantChange,
  TenantId,
  TenantPage,
  TenantRequest,
} from "../../protocol/tenant.ts";
import { linkTo } from "../identity/admin.ts";
import { forgetOrigins } from "../identity/origins.ts";
import { createRouter, givesJson, NumberedPage, takesJson } from "../router.ts";

const params = z.object({ id: TenantId });

export const tenants = createRouter();

tenants.openapi(
  {
    method: "post",
    path: "/admin/tenants",
    summary: "Create a tenant",
    request: { body: takesJson(TenantRequest) },
    responses: givesJson(NewTenant, "Its id and its first API key."),
  },
  async (c) => c.json(await directoryOf(c.env).createTenant(c.req.valid("json")), 200),
);

tenants.openapi(
  {
    method: "get",
    path: "/admin/tenants",
    summary: "List the tenants",
    request: { query: NumberedPage },
    responses: givesJson(TenantPage, "One page of them, oldest first."),
  },
  async (c) => {
    const { ids, next } = await directoryOf(c.env).tenants(c.req.valid("query").cursor);
    const summaries = await Promise.all(ids.map((id) => tenantOf(c.env, id).summary()));
    return c.json({ tenants: summaries.filter((tenant) => tenant !== undefined), next }, 200);
  },
);

tenants.openapi(
  {
    method: "get",
    path: "/admin/tenants/{id}",
    summary: "Read a tenant",
    request: { params },
    responses: givesJson(Tenant, "Its name, state and allowance."),
  },
  async (c) => {
    const tenant = await tenantOf(c.env, c.req.valid("param").id).summary();
    if (!tenant) throw notFound("tenant");
    return c.json(tenant, 200);
  },
);

tenants.openapi(
  {
    method: "patch",
    path: "/admin/tenants/{id}",
    summary: "Rename or suspend a tenant, or change its allowance",
    request: { params, body: takesJson(TenantChange) },
    responses: givesJson(Tenant, "The tenant as it now is."),
  },
  async (c) => {
    const { id } = c.req.valid("param");
    const tenant = await tenantOf(c.env, id).change(c.req.valid("json"));
    forgetPolicy(id);
    return c.json(tenant, 200);
  },
);

tenants.openapi(
  {
    method: "delete",
    path: "/admin/tenants/{id}",
    summary: "Delete a tenant with all its users' data",
    request: { params },
    responses: givesJson(Deletion, "The deletion has begun, and cannot be taken back."),
  },
  async (c) => {
    const { id } = c.req.valid("param");
    const finished = await tenantOf(c.env, id).destroy();
    forgetPolicy(id);
    forgetOrigins();
    return c.json({ finished }, 200);
  },
);

tenants.openapi(
  {
    method: "post",
    path: "/admin/tenants/{id}/invitations",
    summary: "Invite someone into a tenant, such as its first admin",
    request: { params, body: takesJson(InvitationRequest) },
    responses: givesJson(Invitation, "A link to send them."),
  },
  async (c) => {
    const tenant = tenantOf(c.env, c.req.valid("param").id);
    return c.json(linkTo(c, await tenant.invite(OPERATOR, c.req.valid("json"))), 200);
  },
);
