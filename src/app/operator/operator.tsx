import { Notice } from "../../chat/controls/notice.tsx";
import { SignOut } from "../account.tsx";
import { Input } from "../forms/fields.tsx";
import { textOf, useSubmit } from "../forms/submit.ts";
import { Gate } from "../gate.tsx";
import { Scroller } from "../panels/panel.tsx";
import { SectionLinks } from "../panels/section-links.tsx";
import { Link, route } from "../router.tsx";
import { session } from "../session.ts";
import { Shell } from "../shell.tsx";
import { operatorApi, operatorSignedOut } from "./operator-api.ts";
import { TenantPage } from "./tenant.tsx";
import { Tenants } from "./tenants.tsx";

export function Operator() {
  if (operatorSignedOut.value) return <OperatorSignIn />;
  const id = route.value.path.split("/")[2];
  const content = <SectionLinks to={[{ href: "/operator", title: "Tenants", open: !id }]} />;
  const account = session.value?.via !== "local" && <SignOut />;
  return (
    <Shell name="Vitrine" title="Operator" sidebar={{ label: "Operator", content, account }}>
      <Scroller key={id}>{id ? <TenantPage id={id} /> : <Tenants />}</Scroller>
    </Shell>
  );
}

function OperatorSignIn() {
  const { failure, onSubmit } = useSubmit(async (form) => {
    await operatorApi.request("POST", "/auth/operator", { body: { token: textOf(form, "token") } });
    operatorSignedOut.value = false;
  });
  return (
    <Gate title="Sign in as the operator">
      {failure && <Notice tone="danger" text={failure} />}
      <form onSubmit={onSubmit}>
        <Input
          label="Admin token"
          name="token"
          type="password"
          autocomplete="current-password"
          hint="The deployment’s ADMIN_TOKEN."
          required
        />
        <button type="submit" class="button primary">
          Sign in
        </button>
      </form>
      <footer>
        Not the operator? <Link href="/">Sign in as a user</Link>
      </footer>
    </Gate>
  );
}
