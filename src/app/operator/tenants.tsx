import { LIMITS } from "../../protocol/limits.ts";
import type { TenantPage } from "../../protocol/tenant.ts";
import { money, Time } from "../console/format.tsx";
import { Paged, usePaging } from "../console/paged.tsx";
import { Panel } from "../console/panel.tsx";
import { Records } from "../console/records.tsx";
import { keySecret, useSecrets } from "../console/shown-once.tsx";
import { DialogButton } from "../forms/dialog-button.tsx";
import { Input } from "../forms/fields.tsx";
import { textOf } from "../forms/use-action.ts";
import { Link } from "../router.tsx";
import { AllowanceField } from "./allowance.tsx";
import { operatorApi, TENANTS } from "./operator-api.ts";
import { TakeDown } from "./take-down.tsx";

export function Tenants() {
  const secrets = useSecrets();
  const list = usePaging(async (query) => {
    const { tenants, next } = await operatorApi.json<TenantPage>("GET", TENANTS + query);
    return { rows: tenants, next };
  });

  const create = async (form: FormData) => {
    const name = textOf(form, "name");
    const body = { name, monthlyBudgetUsd: Number(form.get("monthlyBudgetUsd")) };
    const { apiKey } = await operatorApi.json<{ apiKey: string }>("POST", TENANTS, { body });
    await list.reload();
    secrets.reveal(keySecret(name, apiKey));
  };

  const createButton = (
    <DialogButton
      label="New tenant"
      class="button primary"
      title="New tenant"
      verb="Create"
      act={create}
    >
      <Input label="Name" name="name" maxLength={LIMITS.nameChars} required />
      <AllowanceField name="monthlyBudgetUsd" of={LIMITS} />
    </DialogButton>
  );
  return (
    <Panel
      title="Tenants"
      about="Open one to invite its admin, see its cost, or change its limits."
      actions={
        <>
          <TakeDown />
          {createButton}
        </>
      }
    >
      {secrets.shown}
      <Paged from={list}>
        {(rows) => (
          <Records
            rows={rows}
            keyOf={({ id }) => id}
            columns={{
              Name: ({ id, name }) => <Link href={`/operator/${id}`}>{name}</Link>,
              Status: ({ suspended }) => (suspended ? <strong>Suspended</strong> : "Active"),
              "Monthly budget": ({ monthlyBudgetUsd }) => money(monthlyBudgetUsd),
              Created: ({ createdAt }) => <Time at={createdAt} />,
            }}
            empty="There are no tenants yet. Each organisation that you serve is one."
          />
        )}
      </Paged>
    </Panel>
  );
}
