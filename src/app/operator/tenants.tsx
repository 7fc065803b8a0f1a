import { useState } from "preact/hooks";
import { useLoading } from "../../chat/controls/use-loading.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Tenant, TenantPage } from "../../protocol/tenant.ts";
import { DialogButton } from "../forms/dialog-button.tsx";
import { Input } from "../forms/fields.tsx";
import { textOf } from "../forms/submit.ts";
import { inDollars, money, Time } from "../panels/format.tsx";
import { Loaded } from "../panels/loaded.tsx";
import { Panel } from "../panels/panel.tsx";
import { Records } from "../panels/records.tsx";
import { Search } from "../panels/search.tsx";
import { keySecret, useSecrets } from "../panels/shown-once.tsx";
import { Link } from "../router.tsx";
import { AllowanceField } from "./allowance.tsx";
import { operatorApi, TENANTS } from "./operator-api.ts";
import { TakeDown } from "./take-down.tsx";

export function Tenants() {
  const secrets = useSecrets();
  const list = useLoading(allTenants);
  const [search, setSearch] = useState("");
  const isSought = ({ id, name }: Tenant) =>
    id === search || name.toLowerCase().includes(search.toLowerCase());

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
      <AllowanceField name="monthlyBudgetUsd" value={LIMITS.monthlyBudgetUsd} />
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
      <Search label="Find a tenant" onSearch={setSearch} />
      <Loaded from={list}>
        {(rows) => (
          <Records
            rows={rows.filter(isSought)}
            keyOf={({ id }) => id}
            columns={{
              Name: ({ id, name }) => <Link href={`/operator/${id}`}>{name}</Link>,
              Status: ({ suspended }) => (suspended ? <strong>Suspended</strong> : "Active"),
              "This month": ({ spentMicros }) => money(inDollars(spentMicros)),
              Budget: ({ monthlyBudgetUsd }) => money(monthlyBudgetUsd),
              Created: ({ createdAt }) => <Time at={createdAt} />,
            }}
            empty={
              search
                ? "No tenant has such a name."
                : "There are no tenants yet. Each organisation that you serve is one."
            }
          />
        )}
      </Loaded>
    </Panel>
  );
}

/** The directory knows no names, so the whole list is searched here. Who spends most comes first. */
async function allTenants(): Promise<Tenant[]> {
  const all: Tenant[] = [];
  let query = "";
  do {
    const { tenants, next } = await operatorApi.json<TenantPage>("GET", TENANTS + query);
    all.push(...tenants);
    query = next ? `?cursor=${next}` : "";
  } while (query);
  return all.sort((a, b) => b.spentMicros - a.spentMicros || a.name.localeCompare(b.name));
}
