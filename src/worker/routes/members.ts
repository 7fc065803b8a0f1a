import * as z from "zod";
import { VitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import {
  Invitation,
  InvitationRequest,
  MemberPage,
  RoleRequest,
  UserId,
} from "../../protocol/members.ts";
import { Deletion } from "../../protocol/tenant.ts";
import { actorOf, linkTo, ownTenant } from "../identity/admin.ts";
import { type AppContext, createRouter, givesJson, givesNothing, takesJson } from "../router.ts";

const params = z.object({ user: UserId });
const query = z.object({
  cursor: UserId.optional(),
  search: z.string().max(LIMITS.userChars).optional().describe("A part of their name."),
});

/** So that a tenant is not left with no admin by one slip. */
function refuseOwnRemoval(c: AppContext, user: string): void {
  if (user !== c.var.principal.user) return;
  throw new VitrineError("conflict", "You cannot remove or demote yourself. Ask another admin.");
}

export const members = createRouter();

members.openapi(
  {
    method: "get",
    path: "/tenant/members",
    summary: "List your tenant's members",
    request: { query },
    responses: givesJson(MemberPage, "One page of them, by name."),
  },
  async (c) => {
    const { cursor, search } = c.req.valid("query");
    return c.json(await ownTenant(c).members(cursor, search), 200);
  },
);

members.openapi(
  {
    method: "post",
    path: "/tenant/invitations",
    summary: "Invite someone, or give a member a new way in",
    request: { body: takesJson(InvitationRequest) },
    responses: givesJson(Invitation, "A link to send them."),
  },
  async (c) => {
    const request = c.req.valid("json");
    if (request.role === "member") refuseOwnRemoval(c, request.user);
    return c.json(linkTo(c, await ownTenant(c).invite(actorOf(c), request)), 200);
  },
);

members.openapi(
  {
    method: "delete",
    path: "/tenant/members/{user}/invitation",
    summary: "Withdraw a member's invitation",
    request: { params },
    responses: givesNothing("The link is dead."),
  },
  async (c) => {
    await ownTenant(c).withdrawInvitation(actorOf(c), c.req.valid("param").user);
    return c.body(null, 204);
  },
);

members.openapi(
  {
    method: "patch",
    path: "/tenant/members/{user}",
    summary: "Change a member's role",
    request: { params, body: takesJson(RoleRequest) },
    responses: givesNothing("It is changed."),
  },
  async (c) => {
    const { user } = c.req.valid("param");
    const { role } = c.req.valid("json");
    if (role === "member") refuseOwnRemoval(c, user);
    await ownTenant(c).setRole(actorOf(c), user, role);
    return c.body(null, 204);
  },
);

members.openapi(
  {
    method: "delete",
    path: "/tenant/members/{user}",
    summary: "Remove a member and delete their data",
    request: { params },
    responses: givesJson(Deletion, "The deletion has begun, and cannot be taken back."),
  },
  async (c) => {
    const { user } = c.req.valid("param");
    refuseOwnRemoval(c, user);
    return c.json({ finished: await ownTenant(c).removeMember(actorOf(c), user) }, 200);
  },
);
