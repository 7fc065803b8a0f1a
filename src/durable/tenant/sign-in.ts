import { VitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { InvitationPreview, InvitationRequest } from "../../protocol/members.ts";
import { digestOf, newSecret } from "../secrets.ts";
import type { Membership } from "./members.ts";
import { refusalOf } from "./policy.ts";
import type { TenantState } from "./state.ts";

export interface IssuedInvitation {
  secret: string;
  expiresAt: number;
}

export function invite(
  { about, members, audit }: TenantState,
  actor: string,
  request: InvitationRequest,
): IssuedInvitation {
  const member = members.admit(request.user);
  const { user, role = member.role } = request;
  const secret = newSecret("invitation", about.id);
  const expiresAt = Date.now() + LIMITS.invitationMs;
  members.setRole(user, role);
  members.setInvitation(user, { digest: digestOf(secret), expiresAt });
  audit.record(actor, "member.invited", `${user} as ${role}`);
  return { secret, expiresAt };
}

export function withdrawInvitation(
  { members, audit }: TenantState,
  actor: string,
  user: string,
): void {
  members.setInvitation(members.get(user).user, null);
  audit.record(actor, "member.invitation_withdrawn", user);
}

export function previewInvitation(state: TenantState, secret: string): InvitationPreview {
  const { user, role } = invitedMember(state, secret);
  return { tenant: state.about.settings.name, user, role };
}

export function invitationIsDead(): VitrineError {
  return new VitrineError(
    "unauthorized",
    "This link has been used, or has expired. Ask for a new one.",
  );
}

export function signInByInvitation(state: TenantState, secret: string): Membership {
  return signIn(state, invitedMember(state, secret), "invitation");
}

export function signInByOidc(state: TenantState, user: string, mayJoin: boolean): Membership {
  const member = mayJoin ? state.members.admit(user) : state.members.find(user);
  if (!member) throw new VitrineError("forbidden", "You are not a member. Ask to be invited.");
  return signIn(state, member, "oidc");
}

/** A removed member's browser may still sign out, which must not bring their name back. */
export function signOut(state: TenantState, user: string, session: string): void {
  const wasOpen = state.revocations.add(session);
  if (wasOpen && state.members.find(user)) state.audit.record(user, "member.signed_out");
}

function invitedMember(state: TenantState, secret: string): Membership {
  const member = state.members.invitedBy(digestOf(secret));
  if (!member) throw invitationIsDead();
  return member;
}

/** However a member first gets in, their invitation is then spent. */
function signIn(state: TenantState, member: Membership, method: string): Membership {
  const refusal = refusalOf(state.policy, []);
  if (refusal) throw refusal;
  state.members.setInvitation(member.user, null);
  state.audit.record(member.user, "member.signed_in", method);
  return member;
}
