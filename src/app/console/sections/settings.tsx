import { useState } from "preact/hooks";
import { useLoading } from "../../../chat/controls/use-loading.ts";
import { counted } from "../../../chat/counted.ts";
import type { Session } from "../../../protocol/requests.ts";
import type { TenantSettings } from "../../../protocol/tenant-settings.ts";
import { changes, SaveForm, type Warning } from "../../forms/save-form.tsx";
import { Loaded } from "../../panels/loaded.tsx";
import { api } from "../../services.ts";
import { refreshSession } from "../../session.ts";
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

  async function save(form: FormData): Promise<void> {
    const next = settingsIn(form);
    await api.request("PATCH", "/tenant/settings", { body: changes(saved, next) });
    setSaved(next);
    await refreshSession();
  }

  function warn(form: FormData): Warning | undefined {
    const days = settingsIn(form).retentionDays ?? Infinity;
    if (days >= (saved.retentionDays ?? Infinity)) return undefined;
    return {
      title: "Delete older conversations?",
      verb: "Save and delete",
      children: (
        <p>
          Every member’s conversations with no turn in the last {counted(days, "day")} will be
          deleted for good.
        </p>
      ),
    };
  }

  return (
    <SaveForm save={save} warn={warn}>
      <SettingsFields saved={first} models={models} />
    </SaveForm>
  );
}
