import type { TenantShare } from "../../protocol/shares.ts";
import { publishLinkPolicy } from "./link-policy.ts";
import type { TenantState } from "./state.ts";

/** A link is `revoked` by its owner, and `taken_down` by an admin or the operator. */
export interface Revocation {
  actor: string;
  action: "link.revoked" | "link.taken_down";
}

export function addLink(state: TenantState, link: TenantShare): Promise<void> {
  state.links.add(link);
  state.audit.record(link.user, "link.created", hintOf(link.id));
  return publishLinkPolicy(state);
}

/** A link that goes with its conversation has no `revocation`, and leaves no entry in the log. */
export function removeLink(state: TenantState, id: string, revocation?: Revocation): void {
  state.links.remove(id);
  if (revocation) state.audit.record(revocation.actor, revocation.action, hintOf(id));
}

/** Enough of an id to tell links apart, and too little to open one. */
function hintOf(id: string): string {
  return `${id.slice(0, 6)}…`;
}
