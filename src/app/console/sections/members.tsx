import { useState } from "preact/hooks";
import type { Invitation, Member, MemberPage } from "../../../protocol/members.ts";
import { DialogButton } from "../../forms/dialog-button.tsx";
import { textOf } from "../../forms/submit.ts";
import { Time } from "../../panels/format.tsx";
import { Paged, usePaging } from "../../panels/paged.tsx";
import { Panel } from "../../panels/panel.tsx";
import { Records } from "../../panels/records.tsx";
import { Search } from "../../panels/search.tsx";
import { useSecrets } from "../../panels/shown-once.tsx";
import { api } from "../../services.ts";
import { refreshSession } from "../../session.ts";
import { InvitationFields, linkSecret, ROLES, RoleField } from "../invite.tsx";
import type { Section } from "../section.ts";

export const members: Section = { path: "members", title: "Members", View: Members };

function Members() {
  const secrets = useSecrets();
  const [search, setSearch] = useState("");
  const list = usePaging(async (query) => {
    const { members, next } = await api.json<MemberPage>("GET", `/tenant/members${query}`);
    return { rows: members, next };
  }, search);

  const invite = async (user: string, role?: string) => {
    const body = { user, role };
    const invitation = await api.json<Invitation>("POST", "/tenant/invitations", { body });
    await list.reload();
    secrets.reveal(linkSecret(user, invitation));
  };

  const inviteButton = (
    <DialogButton
      label="Invite"
      class="button primary"
      title="Invite someone"
      verb="Make link"
      act={(form) => invite(textOf(form, "user"), textOf(form, "role"))}
    >
      <InvitationFields chosen="member" />
    </DialogButton>
  );
  return (
    <Panel
      title="People"
      about="Those who were invited, signed in, or got a token from your backend."
      actions={inviteButton}
    >
      {secrets.shown}
      <Search label="Find someone" onSearch={setSearch} />
      <Paged from={list}>
        {(rows) => (
          <Records
            rows={rows}
            keyOf={({ user }) => user}
            columns={{
              User: Name,
              Role: ({ role }) => ROLES[role],
              Added: ({ createdAt }) => <Time at={createdAt} />,
            }}
            actions={(member) => <Actions member={member} invite={invite} reload={list.reload} />}
            empty={search ? "Nobody has such a name." : "Nobody yet. Invite the first person."}
          />
        )}
      </Paged>
    </Panel>
  );
}

function Name({ user, invitedUntil }: Member) {
  return (
    <>
      {user}
      {invitedUntil && (
        <small>
          Invited, until <Time at={invitedUntil} />
        </small>
      )}
    </>
  );
}

interface ActionsProps {
  member: Member;
  invite(user: string): Promise<void>;
  reload(): Promise<void>;
}

function Actions({ member: { user, role, invitedUntil }, invite, reload }: ActionsProps) {
  const path = `/tenant/members/${encodeURIComponent(user)}`;
  const change = async (method: string, part = "", body?: unknown) => {
    await api.request(method, path + part, { body });
    // An admin may have changed their own standing.
    await Promise.all([reload(), refreshSession()]);
  };
  return (
    <>
      <DialogButton
        label="Change role"
        subject={`of ${user}`}
        title={`Role of ${user}`}
        verb="Save"
        act={(form) => change("PATCH", "", { role: form.get("role") })}
      >
        <RoleField chosen={role} />
      </DialogButton>
      <DialogButton
        label={invitedUntil ? "Withdraw link" : "New link"}
        subject={`for ${user}`}
        title={invitedUntil ? "Withdraw the link?" : "Make a sign-in link?"}
        verb={invitedUntil ? "Withdraw" : "Make link"}
        act={() => (invitedUntil ? change("DELETE", "/invitation") : invite(user))}
      >
        <p>Whoever opens the link is signed in as {user}.</p>
      </DialogButton>
      <a class="text-button" href={`/v1${path}/export`} aria-label={`Export ${user}`} download>
        Export
      </a>
      <DialogButton
        label="Remove"
        class="text-button danger"
        subject={user}
        title={`Remove ${user}?`}
        verb="Remove for good"
        danger
        act={() => change("DELETE")}
      >
        <p>They lose access, and their conversations, widgets and links are deleted for good.</p>
      </DialogButton>
    </>
  );
}
