import type { Session } from "../protocol/requests.ts";
import { type DeviceStore, localStore } from "./device-store.ts";

export function ownerOf(session: Session | undefined): string {
  return session ? `${session.tenant.id}/${encodeURIComponent(session.user)}` : "";
}

/** One user's drafts and unsent messages. The next person at this browser gets their own. */
export function userStore(session: Session | undefined): DeviceStore {
  return localStore(`vitrine/users/${ownerOf(session)}/`);
}
