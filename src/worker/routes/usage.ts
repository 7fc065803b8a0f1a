import * as z from "zod";
import { tenantOf } from "../../durable/addresses.ts";
import { DAY_MS, dayOf, monthOf } from "../../durable/ledger/periods.ts";
import type { Range } from "../../durable/ledger/usage-book.ts";
import { VitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { UsageRange, UsageReport } from "../../protocol/spending.ts";
import { TenantId } from "../../protocol/tenant.ts";
import { givesCsv, sendCsv } from "../csv.ts";
import { ownTenant } from "../identity/admin.ts";
import { createRouter, givesJson } from "../router.ts";
import { usageCsv } from "../usage-csv.ts";

const report = givesJson(UsageReport, "Usage, cost and health, by day and by user.");

export const usage = createRouter();

usage.openapi(
  {
    method: "get",
    path: "/tenant/usage",
    summary: "Read your tenant's usage",
    request: { query: UsageRange },
    responses: report,
  },
  async (c) => c.json(await ownTenant(c).usage(rangeOf(c.req.valid("query"))), 200),
);

usage.openapi(
  {
    method: "get",
    path: "/tenant/usage.csv",
    summary: "Export your tenant's usage",
    request: { query: UsageRange },
    responses: givesCsv("One row for each day and user."),
  },
  (c) => {
    const range = rangeOf(c.req.valid("query"));
    const csv = usageCsv(ownTenant(c), range);
    return sendCsv(c, `usage-${range.from}-to-${range.to}.csv`, csv);
  },
);

export const usageOfTenants = createRouter();

usageOfTenants.openapi(
  {
    method: "get",
    path: "/admin/tenants/{id}/usage",
    summary: "Read a tenant's usage",
    request: { params: z.object({ id: TenantId }), query: UsageRange },
    responses: report,
  },
  async (c) => {
    const tenant = tenantOf(c.env, c.req.valid("param").id);
    return c.json(await tenant.usage(rangeOf(c.req.valid("query"))), 200);
  },
);

function rangeOf({ to = dayOf(Date.now()), from = `${monthOf(to)}-01` }: UsageRange): Range {
  const days = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  if (days >= 1 && days <= LIMITS.usageRangeDays) return { from, to };
  const message = `\`from\` must not be after \`to\`, and they may span ${LIMITS.usageRangeDays} days.`;
  throw new VitrineError("invalid_request", message);
}
