import { notFound } from "../../protocol/errors.ts";
import { OPERATOR } from "../../protocol/members.ts";
import type { Tenant, TenantChange } from "../../protocol/tenant.ts";
import type { SettingsChange, TenantSettings } from "../../protocol/tenant-settings.ts";
import { directoryOf } from "../addresses.ts";
import { publishLinkPolicy } from "./link-policy.ts";
import type { TenantState } from "./state.ts";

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
