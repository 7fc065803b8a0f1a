import { Icon } from "../chat/controls/icon.tsx";
import type { Session } from "../protocol/requests.ts";
import { DialogButton } from "./forms/dialog-button.tsx";
import { Link, route } from "./router.tsx";
import { signOut } from "./session.ts";

const MENU_ID = "account";

export function Account({ session: { user, role, via } }: { session: Session }) {
  const name = via === "local" ? "Local user" : user;
  return (
    <>
      <button type="button" class="account" popovertarget={MENU_ID} title={name}>
        <span class="visually-hidden">Account:</span> <bdi>{name}</bdi>
        <Icon name="next" />
      </button>
      {/* A new one for each page, so that following a link closes it. */}
      <div key={route.value} id={MENU_ID} class="account-menu" popover="auto">
        <Link href="/links">My links</Link>
        {role === "admin" && <Link href="/console">Console</Link>}
        {via === "local" && <Link href="/operator">Tenants</Link>}
        <a href="/v1/export" download>
          Export my data
        </a>
        {via === "cookie" && <SignOut />}
      </div>
    </>
  );
}

export function SignOut() {
  return (
    <DialogButton label="Sign out" title="Sign out?" verb="Sign out" act={signOut}>
      <p>
        Drafts on this device are removed. If you came in by an invitation link, you will need a new
        one to return.
      </p>
    </DialogButton>
  );
}
