import { CopyButton } from "../../../chat/controls/copy-button.tsx";
import { useLoading } from "../../../chat/controls/use-loading.ts";
import type { OidcRequest, OidcStatus } from "../../../protocol/oidc.ts";
import { DialogButton } from "../../forms/dialog-button.tsx";
import { Checkbox, Input, Select, TextArea } from "../../forms/fields.tsx";
import { SaveForm } from "../../forms/save-form.tsx";
import { listOf, textOf } from "../../forms/submit.ts";
import { Loaded } from "../../panels/loaded.tsx";
import { Panel } from "../../panels/panel.tsx";
import { api } from "../../services.ts";
import type { Section } from "../section.ts";

export const singleSignOn: Section = { path: "sso", title: "Single sign-on", View: SingleSignOn };

const PATH = "/tenant/oidc";

function SingleSignOn() {
  const status = useLoading(() => api.json<OidcStatus>("GET", PATH));
  const save = (form: FormData) =>
    api.request("PUT", PATH, { body: providerIn(form) }).then(status.reload);
  const turnOff = (
    <DialogButton
      label="Turn off"
      class="button"
      title="Turn off single sign-on?"
      verb="Turn off"
      danger
      act={() => api.request("DELETE", PATH).then(status.reload)}
    >
      <p>The client secret is forgotten, and people will need invitation links to sign in.</p>
    </DialogButton>
  );
  return (
    <Loaded from={status}>
      {({ provider, signInUrl, redirectUri }) => (
        <>
          <Panel
            title="OpenID Connect"
            about={provider ? "On." : "Off. People sign in by invitation link only."}
            actions={provider && turnOff}
          >
            <Address label="Redirect URI, to register with your provider" url={redirectUri} />
            {provider && <Address label="Where your people sign in" url={signInUrl} />}
          </Panel>
          <SaveForm save={save}>
            <ProviderFields provider={provider} />
          </SaveForm>
        </>
      )}
    </Loaded>
  );
}

function Address({ label, url }: { label: string; url: string }) {
  return (
    <div class="field">
      <small>{label}</small>
      <div class="copyable">
        <code>{url}</code>
        <CopyButton label={`Copy: ${label}`} text={url} />
      </div>
    </div>
  );
}

function providerIn(form: FormData): OidcRequest {
  return {
    issuer: textOf(form, "issuer"),
    clientId: textOf(form, "clientId"),
    clientSecret: textOf(form, "clientSecret"),
    userClaim: form.get("userClaim") === "sub" ? "sub" : "email",
    domains: listOf(form, "domains"),
    anyone: form.has("anyone"),
  };
}

function ProviderFields({ provider }: Pick<OidcStatus, "provider">) {
  return (
    <Panel title="Your provider">
      <Input label="Issuer URL" name="issuer" type="url" defaultValue={provider?.issuer} required />
      <Input label="Client ID" name="clientId" defaultValue={provider?.clientId} required />
      <Input
        label="Client secret"
        name="clientSecret"
        type="password"
        autocomplete="new-password"
        hint={provider && "It is never shown. Enter it again to save a change."}
        required
      />
      <Select
        label="Name users by"
        name="userClaim"
        options={{ email: "Verified email address", sub: "The provider’s own ID" }}
        chosen={provider?.userClaim}
      />
      <TextArea
        label="Email domains that may join"
        name="domains"
        hint="One a line. Everyone else must be a member already."
        text={provider?.domains.join("\n") ?? ""}
      />
      <Checkbox
        label="Let anyone join whom the provider signs in"
        name="anyone"
        hint="Only for a provider that is yours alone. With a public one, this admits the world."
        on={provider?.anyone ?? false}
      />
    </Panel>
  );
}
