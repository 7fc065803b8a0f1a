import { useLoading } from "../../../chat/controls/use-loading.ts";
import type { Key, KeyList, NewKey } from "../../../protocol/credentials.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { DialogButton } from "../../forms/dialog-button.tsx";
import { Input } from "../../forms/fields.tsx";
import { Time } from "../../panels/format.tsx";
import { Loaded } from "../../panels/loaded.tsx";
import { Panel } from "../../panels/panel.tsx";
import { Records } from "../../panels/records.tsx";
import { keySecret, useSecrets } from "../../panels/shown-once.tsx";
import { api } from "../../services.ts";
import type { Section } from "../section.ts";

export const keys: Section = { path: "keys", title: "API keys", View: Keys };

function Keys() {
  const secrets = useSecrets();
  const list = useLoading(() => api.json<KeyList>("GET", "/tenant/keys"));

  const create = async (form: FormData) => {
    const body = { name: form.get("name"), user: form.get("user") || undefined };
    const { name, apiKey } = await api.json<NewKey>("POST", "/tenant/keys", { body });
    await list.reload();
    secrets.reveal(keySecret(name, apiKey));
  };

  const createButton = (
    <DialogButton label="New key" class="button primary" title="New key" verb="Create" act={create}>
      <Input
        label="Name"
        name="name"
        hint="Where it will be used, so that you know which one to revoke."
        maxLength={LIMITS.nameChars}
        required
      />
      <Input
        label="User"
        name="user"
        hint="Optional. The key then acts only as this member, as an MCP host should."
        maxLength={LIMITS.userChars}
      />
    </DialogButton>
  );
  const revokeButton = ({ id, name }: Key) => (
    <DialogButton
      label="Revoke"
      class="text-button danger"
      subject={name}
      title={`Revoke ${name}?`}
      verb="Revoke for good"
      danger
      act={() => api.request("DELETE", `/tenant/keys/${id}`).then(list.reload)}
    >
      <p>Whatever uses this key stops working within a minute.</p>
    </DialogButton>
  );
  return (
    <Panel
      title="Keys for your backend"
      about="A key with no user acts as an admin, and gets tokens for your users. Never put one in a web page."
      actions={createButton}
    >
      {secrets.shown}
      <Loaded from={list}>
        {(data) => (
          <Records
            rows={data.keys}
            keyOf={({ id }) => id}
            columns={{
              Name: ({ name }) => name,
              "Acts as": ({ user }) => user ?? "An admin",
              Key: ({ hint }) => <code>…{hint}</code>,
              Created: ({ createdAt }) => <Time at={createdAt} />,
            }}
            actions={revokeButton}
            empty="There are no keys."
          />
        )}
      </Loaded>
    </Panel>
  );
}
