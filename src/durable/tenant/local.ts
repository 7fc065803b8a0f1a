import { localAllowance } from "../../protocol/allowance.ts";
import { LOCAL } from "../../protocol/tenant.ts";
import type { UsageRow } from "../ledger/usage-book.ts";
import { settingsOf } from "../settings.ts";
import type { TenantState } from "./state.ts";

/** Readies the one tenant of `npm start` for the model that it runs with this time. */
export function prepareLocal(state: TenantState): void {
  const { env, storage, members, ledger } = state;
  if (members.admit(LOCAL).role !== "admin") members.setRole(LOCAL, "admin");

  const scripted = settingsOf(env).SCRIPTED;
  if (storage.kv.get("scripted") === scripted) return;
  // Scripted and real turns each have their own budget and books. The other's are put aside.
  storage.kv.put("scripted", scripted);
  storage.kv.put("usageAside", ledger.book.replace(storage.kv.get<UsageRow[]>("usageAside") ?? []));
  state.update({ allowance: localAllowance({ scripted }) });
}
