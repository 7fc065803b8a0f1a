import type { KeyRequest, NewKey } from "../../protocol/credentials.ts";
import { notFound } from "../../protocol/errors.ts";
import { OPERATOR, type Role } from "../../protocol/members.ts";
import type { OidcRequest } from "../../protocol/oidc.ts";
import type { Tenant, TenantChange } from "../../protocol/tenant.ts";
import type { SettingsChange, TenantSettings } from "../../protocol/tenant-settings.ts";
import { directoryOf } from "../addresses.ts";
import { publishLinkPolicy } from "./link-policy.ts";
import type { TenantState } from "./state.ts";

// What an admin or the operator changes. Each change is entered in the audit log under its `actor`.

/** What only the operator may change. */
export async function changeTenant(state: TenantState, change: TenantChange): Promise<Tenant> {
  const { name = state.summary.name, suspended = state.summary.suspended, ...allowance } = change;
  state.update({
    status: suspended ? "suspended" : "active",
    settings: { ...state.about.settings, name },
    allowance: { ...state.about.allowance, ...allowance },
  });
  state.audit.record(OPERATOR, "tenant.changed", JSON.stringify(change));
  const { summary } = state;
  await publishLinkPolicy(state);
  return summary;
}

export async function changeSettings(
  state: TenantState,
  actor: string,
  change: SettingsChange,
): Promise<TenantSettings> {
  const { allowedOrigins, retentionDays, instructions } = change;
  if (allowedOrigins) await directoryOf(state.env).setOrigins(state.about.id, allowedOrigins);
  // A deletion may have begun meanwhile, and nothing must be written after it.
  if (state.isDeleting) throw notFound("tenant");
  state.update({ settings: { ...state.about.settings, ...change } });
  const logged = { ...change, instructions: instructions && "(new text)" };
  state.audit.record(actor, "settings.changed", JSON.stringify(logged));
  if (retentionDays) await state.storage.setAlarm(Date.now());
  await publishLinkPolicy(state);
  return state.about.settings;
}

export function setOidc(state: TenantState, actor: string, oidc: OidcRequest | undefined): void {
  state.update({ oidc });
  state.audit.record(actor, oidc ? "oidc.set" : "oidc.removed", oidc?.issuer);
}

export function setRole(state: TenantState, actor: string, user: string, role: Role): void {
  state.members.setRole(state.members.get(user).user, role);
  state.audit.record(actor, "member.role_changed", `${user} to ${role}`);
}

export function createKey(state: TenantState, actor: string, request: KeyRequest): NewKey {
  if (request.user) state.members.admit(request.user);
  const key = state.keys.create(state.about.id, request);
  const holder = key.user ? ` for ${key.user}` : "";
  state.audit.record(actor, "key.created", `${key.name} (${key.id})${holder}`);
  return key;
}

export function revokeKey(state: TenantState, actor: string, id: string): void {
  const name = state.keys.remove(id);
  state.revocations.add(id);
  state.audit.record(actor, "key.revoked", `${name} (${id})`);
}
