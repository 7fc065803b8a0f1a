import { useState } from "preact/hooks";
import type { Session } from "../../../protocol/requests.ts";
import type { TenantSettings } from "../../../protocol/tenant-settings.ts";
import { FormDialog } from "../../forms/form-dialog.tsx";
import { api } from "../../services.ts";
import { refreshSession } from "../../session.ts";
import { Loaded, useLoading } from "../loading.tsx";
import { changes, SaveForm } from "../save-form.tsx";
import type { Section } from "../section.ts";
import { SettingsFields, settingsIn } from "../settings-fields.tsx";

export const settings: Section = { path: "settings", title: "Settings", View: Settings };

function Settings() {
  const loading = useLoading(() =>
    Promise.all([
      api.json<TenantSettings>("GET", "/tenant/settings"),
      api.json<Pick<Session, "models">>("GET", "/tenant/models"),
    ]),
  );
  return <Loaded from={loading}>{([first, offer]) => <Form first={first} {...offer} />}</Loaded>;
}

function Form({ first, models }: { first: TenantSettings; models: Session["models"] }) {
  const [saved, setSaved] = useState(first);
  const [unconfirmed, setUnconfirmed] = useState<TenantSettings>();

  const save = async (next: TenantSettings) => {
    await api.request("PATCH", "/tenant/settings", { body: changes(saved, next) });
    setSaved(next);
    await refreshSession();
  };
  const saveOrAsk = async (form: FormData) => {
    const next = settingsIn(form);
    const deletesMore = (next.retentionDays ?? Infinity) < (saved.retentionDays ?? Infinity);
    if (deletesMore) setUnconfirmed(next);
    else await save(next);
  };

  return (
    <>
      <SaveForm save={saveOrAsk} saved={saved}>
        <SettingsFields saved={first} models={models} />
      </SaveForm>
      {unconfirmed && (
        <FormDialog
          title="Delete older conversations?"
          verb="Save and delete"
          danger
          act={() => save(unconfirmed)}
          onClose={() => setUnconfirmed(undefined)}
        >
          <p>
            Every member’s conversations with no turn in the last {unconfirmed.retentionDays} days
            will be deleted for good.
          </p>
        </FormDialog>
      )}
    </>
  );
}
