import type { Sheet } from "../../durable/sheet.ts";
import { AuditEntry, AuditPage } from "../../protocol/audit.ts";
import { givesCsv, sendCsv } from "../csv.ts";
import { ownTenant } from "../identity/admin.ts";
import { type AppContext, createRouter, givesJson, NumberedPage } from "../router.ts";

export const audit = createRouter();

audit.openapi(
  {
    method: "get",
    path: "/tenant/audit",
    summary: "Read your tenant's audit log",
    request: { query: NumberedPage },
    responses: givesJson(AuditPage, "One page of it."),
  },
  async (c) => c.json(await ownTenant(c).audit(c.req.valid("query").cursor), 200),
);

audit.openapi(
  {
    method: "get",
    path: "/tenant/audit.csv",
    summary: "Export your tenant's audit log",
    responses: givesCsv("All of it, newest first."),
  },
  (c) => sendCsv(c, "audit.csv", { columns: AuditEntry.keyof().options, pages: wholeLog(c) }),
);

async function* wholeLog(c: AppContext): Sheet["pages"] {
  const tenant = ownTenant(c);
  let cursor: number | undefined;
  do {
    const { entries, next } = await tenant.audit(cursor);
    yield entries.map((entry) => ({ ...entry, at: new Date(entry.at).toISOString() }));
    cursor = Number(next);
  } while (cursor);
}
