import { useEffect } from "preact/hooks";
import { Notice } from "../../chat/controls/notice.tsx";
import { Input } from "../forms/fields.tsx";
import { textOf, useSubmit } from "../forms/submit.ts";
import { Gate } from "../gate.tsx";
import { Link, route } from "../router.tsx";
import { signedOut } from "../services.ts";
import { keepPlace, lastVisitor } from "../session.ts";
import { AcceptInvitation } from "./invitation.tsx";

/** The address carries only a code, so that a link cannot put words on this page. */
const PROVIDER_ERRORS = new Map([
  ["not_configured", "This organisation has no single sign-on. Ask its admin for an invitation."],
  ["failed", "Signing in did not succeed. Try again."],
  ["not_a_member", "You are not a member of this organisation. Ask its admin for an invitation."],
  ["suspended", "This organisation is suspended."],
]);

export function SignIn() {
  const asked = route.value.path === "/sign-in";
  const token = asked && location.hash.slice(1);
  useEffect(() => {
    if (!asked) keepPlace(location.pathname);
  }, [route.value]);
  return token ? <AcceptInvitation key={token} token={token} /> : <SignedOut />;
}

function SignedOut() {
  const query = new URLSearchParams(location.search);
  const last = lastVisitor();
  const tenant = query.get("tenant") || last?.tenant;
  const known = last?.tenant === tenant ? last : undefined;
  const error = PROVIDER_ERRORS.get(query.get("error") ?? "");
  // The page's policy lets no form lead to another site, so this is a plain navigation.
  const { onSubmit } = useSubmit(async (form) =>
    location.assign(`/v1/auth/oidc/${encodeURIComponent(textOf(form, "tenant"))}`),
  );
  return (
    <Gate title={known ? `Sign in to ${known.name}` : "Sign in"}>
      {error && <Notice tone="danger" text={error} />}
      {!error && known?.user && signedOut.value && (
        <Notice text="Your session has ended. What you were writing is kept on this device." />
      )}
      <p>Open the invitation link from your admin, or use your organisation’s single sign-on.</p>
      <form onSubmit={onSubmit}>
        <Input
          label="Organisation ID"
          name="tenant"
          defaultValue={tenant}
          autocapitalize="none"
          spellcheck={false}
          required
        />
        <button type="submit" class="button primary">
          Continue with single sign-on
        </button>
      </form>
      <footer>
        Do you run this service? <Link href="/operator">Sign in as the operator</Link>
      </footer>
    </Gate>
  );
}
