import { LIMITS } from "../../protocol/limits.ts";
import { SERVICE_USER } from "../../protocol/members.ts";
import { directoryOf, userOf } from "../addresses.ts";
import { DAY_MS } from "../ledger/periods.ts";
import { publishLinkPolicy } from "./link-policy.ts";
import type { Membership } from "./members.ts";
import type { TenantState } from "./state.ts";

/** Where the last sweep for old conversations stopped, while one is under way. */
const SWEEP = "sweep";

/** Returns whether their data is gone already. If not, the alarm goes on with it. */
export async function removeMember(
  state: TenantState,
  actor: string,
  user: string,
): Promise<boolean> {
  const member = state.members.get(user);
  state.members.markLeaving(user);
  for (const id of [member.id, ...state.keys.removeAllOf(user)]) state.revocations.add(id);
  state.audit.record(actor, "member.removed", user);
  await state.storage.setAlarm(Date.now() + LIMITS.resumeDeletionMs);
  return eraseMember(state, member).catch(leaveToAlarm);
}

/**
 * Does a part of what is to be deleted, and returns whether that was all. `onGone` is called
 * just before a deleted tenant's own storage goes.
 */
export async function tidy(state: TenantState, onGone: () => void): Promise<boolean> {
  const { storage } = state;
  // The platform gives up on an alarm that keeps failing, so the next is set before the work.
  await storage.setAlarm(Date.now() + LIMITS.resumeDeletionMs);
  if (state.isDeleting && (await eraseHoldings(state))) {
    onGone();
    await storage.deleteAll();
    return true;
  }
  const finished = !state.isDeleting && (await eraseLeavers(state)) && (await sweep(state));
  const at = nextAlarm(state, finished);
  await (at ? storage.setAlarm(at) : storage.deleteAlarm());
  return finished;
}

/** A deletion that fails partway is still under way. */
export function leaveToAlarm(error: unknown): false {
  console.error(error);
  return false;
}

// Each of the following does a bounded part of its work, returns whether it is finished, and can be
// run again after an interruption: what must go is marked first, and the mark is the last to go.

async function eraseMember(state: TenantState, member: Membership): Promise<boolean> {
  if (!(await eraseUser(state, member.user))) return false;
  // If another call finished first, the name may be a new member's by now. A tenant that is being
  // deleted loses its books whole, and reading them through for each member would be quadratic.
  if (state.members.remove(member) && !state.isDeleting) {
    state.ledger.forget(member.user);
    state.audit.forget(member);
  }
  return true;
}

async function eraseLeavers(state: TenantState): Promise<boolean> {
  await Promise.all(state.members.leaving().map((member) => eraseMember(state, member)));
  return state.members.leaving().length === 0;
}

/** Empties a tenant of all but its own object's storage. */
async function eraseHoldings(state: TenantState): Promise<boolean> {
  await publishLinkPolicy(state);
  const finished = (await eraseLeavers(state)) && (await eraseUser(state, SERVICE_USER));
  if (finished) await directoryOf(state.env).remove(state.about.id);
  return finished;
}

/** Has one page of users delete the conversations that are past the tenant's retention. */
async function sweep({ env, storage, about, members }: TenantState): Promise<boolean> {
  const { retentionDays } = about.settings;
  if (retentionDays === null) return true;
  const before = Date.now() - retentionDays * DAY_MS;
  const { members: page, next } = members.page(storage.kv.get<string>(SWEEP));
  const users = [...page.map(({ user }) => user), ...(next ? [] : [SERVICE_USER])];
  await Promise.all(users.map((user) => userOf(env, { tenant: about.id, user }).expire(before)));
  storage.kv.put(SWEEP, next ?? "");
  return next === undefined;
}

/** When the alarm has work next, given whether any is left from this time. */
function nextAlarm(
  { about, members, isDeleting }: TenantState,
  finished: boolean,
): number | undefined {
  if (!finished || isDeleting || members.leaving().length > 0) return Date.now();
  return about.settings.retentionDays === null ? undefined : Date.now() + LIMITS.sweepMs;
}

function eraseUser({ env, about }: TenantState, user: string): Promise<boolean> {
  return userOf(env, { tenant: about.id, user }).erase();
}
