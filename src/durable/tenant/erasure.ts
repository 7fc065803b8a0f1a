import { LIMITS } from "../../protocol/limits.ts";
import { SERVICE_USER } from "../../protocol/tenant.ts";
import { directoryOf, userOf } from "../addresses.ts";
import { publishLinkPolicy } from "./link-policy.ts";
import type { Membership } from "./members.ts";
import type { TenantState } from "./state.ts";

const DAY_MS = 86_400_000;

/** Where the last sweep for old conversations stopped, while one is under way. */
const SWEEP = "sweep";

/**
 * Each of these does a bounded share of its work, returns whether it is finished, and can be run
 * again after an interruption: what must go is marked first, and the mark is the last to go.
 */
export async function eraseMember(state: TenantState, member: Membership): Promise<boolean> {
  const finished = await eraseUser(state, member.user);
  if (!finished) return false;
  state.ledger.forget(member.user);
  state.members.remove(member);
  return true;
}

export async function eraseLeavers(state: TenantState): Promise<boolean> {
  await Promise.all(state.members.leaving().map((member) => eraseMember(state, member)));
  return state.members.leaving().length === 0;
}

/** Empties a tenant of all but its own object's storage. */
export async function eraseHoldings(state: TenantState): Promise<boolean> {
  await publishLinkPolicy(state);
  const finished = (await eraseLeavers(state)) && (await eraseUser(state, SERVICE_USER));
  if (finished) await directoryOf(state.env).remove(state.about.id);
  return finished;
}

/** Has one page of users delete the conversations that are past the tenant's retention. */
export async function sweep({ env, storage, about, members }: TenantState): Promise<boolean> {
  const { retentionDays } = about.settings;
  if (retentionDays === null) return true;
  const before = Date.now() - retentionDays * DAY_MS;
  const { members: page, next } = members.page(storage.kv.get<string>(SWEEP));
  const users = [...page.map(({ user }) => user), ...(next ? [] : [SERVICE_USER])];
  await Promise.all(users.map((user) => userOf(env, { tenant: about.id, user }).expire(before)));
  storage.kv.put(SWEEP, next ?? "");
  return next === undefined;
}

/** A deletion that fails partway is still under way. */
export function leaveToAlarm(error: unknown): false {
  console.error(error);
  return false;
}

/** When the alarm has work next, given whether any is left from this time. */
export function nextAlarm({ about, members }: TenantState, finished: boolean): number | undefined {
  if (!finished || members.leaving().length > 0) return Date.now();
  return about.settings.retentionDays === null ? undefined : Date.now() + LIMITS.sweepMs;
}

function eraseUser({ env, about }: TenantState, user: string): Promise<boolean> {
  return userOf(env, { tenant: about.id, user }).erase();
}
