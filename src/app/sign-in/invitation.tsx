import { Notice } from "../../chat/controls/notice.tsx";
import { useAction } from "../../chat/controls/use-action.ts";
import { useLoading } from "../../chat/controls/use-loading.ts";
import { createRequester } from "../../client/request.ts";
import type { InvitationPreview } from "../../protocol/members.ts";
import { Gate } from "../gate.tsx";
import { session } from "../session.ts";

// A refused invitation says nothing about the session that this browser may have.
const { json, request } = createRequester();

/** Opening the link spends nothing, since mail scanners open links too. The button does. */
export function AcceptInvitation({ token }: { token: string }) {
  const body = { token };
  const preview = useLoading(() => json<InvitationPreview>("POST", "/auth/invitation", { body }));
  const join = useAction(async () => {
    await request("POST", "/auth/join", { body });
    location.replace("/");
  });

  if (preview.failure) {
    return (
      <Gate title="This link cannot be used">
        <Notice tone="danger" text={preview.failure} />
        <a class="button" href="/">
          {session.value ? `Continue to ${session.value.tenant.name}` : "Other ways to sign in"}
        </a>
      </Gate>
    );
  }
  if (!preview.data) {
    return (
      <Gate title="Your invitation">
        <p role="status">Checking the link…</p>
      </Gate>
    );
  }
  const { tenant, user, role } = preview.data;
  return (
    <Gate title={`Sign in to ${tenant}`}>
      <p>
        This link signs you in as <strong dir="auto">{user}</strong>,{" "}
        {role === "admin" ? "an admin" : "a member"}. It works once.
      </p>
      {join.failure && <Notice tone="danger" text={join.failure} />}
      <button type="button" class="button primary" onClick={() => join.run()}>
        Sign in
      </button>
    </Gate>
  );
}
