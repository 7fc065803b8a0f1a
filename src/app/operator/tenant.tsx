import { Notice } from "../../chat/controls/notice.tsx";
import { useLoading } from "../../chat/controls/use-loading.ts";
import { VitrineError } from "../../protocol/errors.ts";
import type { Invitation } from "../../protocol/members.ts";
import type { Tenant } from "../../protocol/tenant.ts";
import { InvitationFields, linkSecret } from "../console/invite.tsx";
import { Report } from "../console/report.tsx";
import { Takedowns } from "../console/takedowns.tsx";
import { DialogButton } from "../forms/dialog-button.tsx";
import { Input } from "../forms/fields.tsx";
import { changes, SaveForm } from "../forms/save-form.tsx";
import { textOf } from "../forms/submit.ts";
import { Loaded } from "../panels/loaded.tsx";
import { Panel } from "../panels/panel.tsx";
import { useSecrets } from "../panels/shown-once.tsx";
import { navigate } from "../router.tsx";
import { ALLOWANCE_NAMES, AllowanceField, allowanceIn } from "./allowance.tsx";
import { operatorApi, TENANTS } from "./operator-api.ts";

export function TenantPage({ id }: { id: string }) {
  const path = `${TENANTS}/${encodeURIComponent(id)}`;
  const secrets = useSecrets();
  const loading = useLoading(() => operatorApi.json<Tenant>("GET", path));
  const change = (body: object) =>
    operatorApi.request("PATCH", path, { body }).then(loading.reload);

  const invite = async (form: FormData) => {
    const body = { user: textOf(form, "user"), role: form.get("role") };
    const invitation = await operatorApi.json<Invitation>("POST", `${path}/invitations`, { body });
    secrets.reveal(linkSecret(body.user, invitation));
  };
  const actions = (tenant: Tenant) => (
    <>
      <DialogButton
        label="Invite"
        class="button primary"
        title="Invite someone"
        verb="Make link"
        act={invite}
      >
        <InvitationFields chosen="admin" />
      </DialogButton>
      <Suspend tenant={tenant} act={() => change({ suspended: !tenant.suspended })} />
      <Delete tenant={tenant} path={path} />
    </>
  );

  return (
    <Loaded from={loading}>
      {(tenant) => (
        <>
          <Panel title={tenant.name} about={<code>{tenant.id}</code>} actions={actions(tenant)}>
            {tenant.suspended && <Notice text="Suspended. Nobody in it can use the service." />}
            {secrets.shown}
          </Panel>
          <SaveForm save={(form) => change(changes(tenant, allowanceIn(form)))}>
            <Panel title="Budgets and limits">
              <div class="field-pairs">
                {ALLOWANCE_NAMES.map((name) => (
                  <AllowanceField key={name} name={name} value={tenant[name]} />
                ))}
              </div>
            </Panel>
          </SaveForm>
          <Takedowns api={operatorApi} listAt={`${path}/shares`} revokeAt="/admin/shares" />
          <Report
            key={tenant.monthlyBudgetUsd}
            load={(query) => operatorApi.json("GET", `${path}/usage${query}`)}
          />
        </>
      )}
    </Loaded>
  );
}

function Suspend({ tenant: { name, suspended }, act }: { tenant: Tenant; act(): Promise<void> }) {
  const verb = suspended ? "Resume" : "Suspend";
  return (
    <DialogButton
      label={verb}
      class="button"
      title={`${verb} ${name}?`}
      verb={verb}
      danger={!suspended}
      act={act}
    >
      <p>
        Its users and keys {suspended ? "work again" : "stop working"} within a minute. Nothing is
        deleted.
      </p>
    </DialogButton>
  );
}

function Delete({ tenant: { name }, path }: { tenant: Tenant; path: string }) {
  const remove = async (form: FormData) => {
    if (textOf(form, "name") !== name) {
      throw new VitrineError("invalid_request", "That is not this tenant’s name.");
    }
    await operatorApi.request("DELETE", path);
    navigate("/operator");
  };
  return (
    <DialogButton
      label="Delete"
      class="button"
      title={`Delete ${name}?`}
      verb="Delete for good"
      danger
      act={remove}
    >
      <p>Its members, keys, conversations, widgets and links are all deleted for good.</p>
      <Input label="Type its name to confirm" name="name" required />
    </DialogButton>
  );
}
