import { useState } from "preact/hooks";
import { LIMITS } from "../../protocol/limits.ts";
import type { Session } from "../../protocol/requests.ts";
import type { Brand, TenantSettings } from "../../protocol/tenant-settings.ts";
import { Checkbox, Input, Select, TextArea } from "../forms/fields.tsx";
import { listOf, textOf } from "../forms/submit.ts";
import { Panel } from "../panels/panel.tsx";

type Models = Session["models"];

const FIRST_BRAND = "#4f5bd5";

const MODES = {
  "": "The service’s default",
  both: "Widgets and components",
  widgets: "Widgets only",
  components: "Components only",
};

export function settingsIn(form: FormData): TenantSettings {
  const models = [textOf(form, "defaultModel"), ...form.getAll("models").map(String)];
  const dark = form.has("dark") ? textOf(form, "dark") : undefined;
  return {
    name: textOf(form, "name"),
    brand: form.has("light") ? { light: textOf(form, "light"), dark } : null,
    instructions: textOf(form, "instructions"),
    models: models[0] ? [...new Set(models)] : null,
    mode: (textOf(form, "mode") || null) as TenantSettings["mode"],
    web: form.has("web"),
    cdn: form.has("cdn"),
    sharing: form.has("sharing"),
    allowedOrigins: listOf(form, "allowedOrigins"),
    retentionDays: Number(form.get("retentionDays")) || null,
  };
}

export function SettingsFields({ saved, models }: { saved: TenantSettings; models: Models }) {
  return (
    <>
      <Panel title="Name and colours">
        <Input
          label="Name"
          name="name"
          defaultValue={saved.name}
          maxLength={LIMITS.nameChars}
          required
        />
        <BrandFields brand={saved.brand} />
      </Panel>
      <Panel title="Answers">
        <TextArea
          label="Extra instructions"
          name="instructions"
          hint="Added to the model’s prompt in new conversations."
          text={saved.instructions}
          maxLength={LIMITS.instructionsChars}
        />
        <ModelFields chosen={saved.models} models={models} />
        <Select
          label="Visuals"
          name="mode"
          hint="A widget is code that the model writes. Components come from a fixed set."
          options={MODES}
          chosen={saved.mode ?? ""}
        />
        <Checkbox
          label="Let the model search and read the web"
          name="web"
          hint="A page that it reads can steer it."
          on={saved.web}
        />
      </Panel>
      <Panel title="Access and data">
        <Checkbox label="Let users share public links" name="sharing" on={saved.sharing} />
        <Checkbox
          label="Let widgets load from public CDNs"
          name="cdn"
          hint="More libraries work, but a widget can then send data to those hosts."
          on={saved.cdn}
        />
        <TextArea
          label="Allowed origins"
          name="allowedOrigins"
          hint="Your sites that embed the chat or its widgets, one a line: https://example.com"
          text={saved.allowedOrigins.join("\n")}
        />
        <Input
          label="Delete conversations after this many days"
          name="retentionDays"
          hint="Counted from the last turn. Empty keeps them."
          type="number"
          min={1}
          defaultValue={String(saved.retentionDays ?? "")}
        />
      </Panel>
    </>
  );
}

function BrandFields({ brand }: { brand: Brand | null }) {
  const [branded, setBranded] = useState(brand !== null);
  const [paired, setPaired] = useState(Boolean(brand?.dark));
  const light = brand?.light ?? FIRST_BRAND;
  return (
    <>
      <Checkbox
        label="Use our own colour"
        name="branded"
        hint="In the app and in widgets. It is made darker or lighter where text needs that."
        on={branded}
        onToggle={setBranded}
      />
      {branded && (
        <>
          <Input label="Brand colour" name="light" type="color" defaultValue={light} />
          <Checkbox
            label="Use another in the dark theme"
            name="paired"
            on={paired}
            onToggle={setPaired}
          />
          {paired && (
            <Input
              label="Dark theme colour"
              name="dark"
              type="color"
              defaultValue={brand?.dark ?? light}
            />
          )}
        </>
      )}
    </>
  );
}

function ModelFields({ chosen, models }: { chosen: string[] | null; models: Models }) {
  const [narrowed, setNarrowed] = useState(chosen !== null);
  // A model that the service has stopped offering is listed too, so that saving does not drop it.
  const names = Object.fromEntries([
    ...(chosen ?? []).map((id) => [id, id]),
    ...models.map(({ id, name }) => [id, name]),
  ]) as Record<string, string>;
  return (
    <>
      <Checkbox
        label="Choose which models to offer"
        name="narrowed"
        on={narrowed}
        onToggle={setNarrowed}
      />
      {narrowed && (
        <Select label="Default model" name="defaultModel" options={names} chosen={chosen?.[0]} />
      )}
      {narrowed &&
        Object.entries(names).map(([id, name]) => (
          <Checkbox
            key={id}
            label={`Offer ${name}`}
            name="models"
            value={id}
            on={chosen?.includes(id) ?? true}
          />
        ))}
    </>
  );
}
