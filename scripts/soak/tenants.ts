import { randomBytes } from "node:crypto";
import { type Api, createApi } from "../../src/client/api.ts";
import type { UsageReport } from "../../src/protocol/spending.ts";
import { NewTenant } from "../../src/protocol/tenant.ts";
import type { Findings } from "./findings.ts";
import type { Plan } from "./plan.ts";

export const ADMIN_TOKEN = randomBytes(32).toString("hex");

const AMPLE = { monthlyBudgetUsd: 100_000, userDailyBudgetUsd: 100_000 };
const MICROS = 1_000_000;

const today = () => new Date().toISOString().slice(0, 10);

/** One tenant in five runs out of its month's budget, and in one more the users run out. */
function budgetsOf({ seconds }: Plan, index: number) {
  const tight = [{ monthlyBudgetUsd: seconds / 50 }, { userDailyBudgetUsd: seconds / 100 }];
  return { ...AMPLE, ...[undefined, ...tight][index % 5] };
}

export type SoakedTenant = Awaited<ReturnType<typeof createTenant>>;

export async function createTenant(baseUrl: string, plan: Plan, index: number) {
  const as = (token: string): Api => createApi({ baseUrl, token: async () => token });
  const name = `t${index}`;
  const from = today();
  const budgets = budgetsOf(plan, index);
  const operator = as(ADMIN_TOKEN);
  const body = { name, ...budgets };
  const { id, apiKey } = NewTenant.parse(await operator.json("POST", "/admin/tenants", { body }));
  const admin = as(apiKey);
  const usage = (from: string) => admin.json<UsageReport>("GET", `/tenant/usage?from=${from}`);
  const mint = async (user: string) =>
    (await admin.json<{ token: string }>("POST", "/tokens", { body: { user } })).token;

  return {
    name,
    apiOf: (user: string) => createApi({ baseUrl, token: () => mint(user) }),
    usage: () => usage(from),
    liftBudgets: () => operator.request("PATCH", `/admin/tenants/${id}`, { body: AMPLE }),

    async auditBudgets(findings: Findings) {
      const { month, users } = await usage(today());
      const spent = month.spentMicros / MICROS;
      findings.require(spent <= budgets.monthlyBudgetUsd, `Over budget: ${name} spent $${spent}.`);
      for (const { user, costMicros } of users) {
        findings.require(
          costMicros / MICROS <= budgets.userDailyBudgetUsd,
          `Over budget: ${user} of ${name} spent $${costMicros / MICROS}.`,
        );
      }
    },
  };
}
