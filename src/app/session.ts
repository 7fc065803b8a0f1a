import { signal } from "@preact/signals";
import { explain } from "../chat/controls/notice.tsx";
import { ownerOf, userStore } from "../client/user-store.ts";
import type { Session } from "../protocol/requests.ts";
import { navigate } from "./router.tsx";
import { api, device, signedOut } from "./services.ts";

/** Who last used this browser. Signing out leaves only the tenant, for its provider's sake. */
interface Visitor {
  tenant: string;
  name: string;
  user?: string;
  /** Where they were when they were asked to sign in. */
  resume?: string;
}

export const lastVisitor = () => device.read<Visitor>("visitor");

export const session = signal<Session | undefined>(undefined);

/** Why there is no session. */
export const sessionFailure = signal("");

// Nothing on the device may be read before it is known whose it is.
try {
  session.value = await api.session();
  welcome(session.value);
} catch (error) {
  sessionFailure.value = explain(error);
}

const owner = ownerOf(session.peek());

export const store = userStore(session.peek());

function welcome({ tenant, user }: Session): void {
  const last = lastVisitor();
  const returning = last?.tenant === tenant.id && last.user === user;
  if (returning && last.resume && location.pathname === "/") navigate(last.resume);
  device.write("visitor", { tenant: tenant.id, name: tenant.name, user } satisfies Visitor);
}

/** The same user comes back to this page once they have signed in. */
export function keepPlace(path: string): void {
  const last = lastVisitor();
  if (last?.user) device.write("visitor", { ...last, resume: path });
}

/** Picks up new settings or a new role, and whatever signing in was done in another tab. */
export async function refreshSession(): Promise<void> {
  const next = await api.session().catch(() => undefined);
  if (!next) return;
  if (signedOut.peek() || ownerOf(next) !== owner) location.reload();
  else session.value = next;
}

export async function signOut(): Promise<void> {
  await api.request("POST", "/auth/sign-out", { body: {} });
  store.removeAll("");
  const last = lastVisitor();
  device.write("visitor", last && { tenant: last.tenant, name: last.name });
  location.assign("/");
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) void refreshSession();
});
