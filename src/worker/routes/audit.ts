import { AuditPage } from "../../protocol/tenant.ts";
import { ownTenant } from "../identity/admin.ts";
import { createRouter, givesJson, NumberedPage } from "../router.ts";

export const audit = createRouter().openapi(
  {
    method: "get",
    path: "/tenant/audit",
    summary: "Read your tenant's audit log",
    request: { query: NumberedPage },
    responses: givesJson(AuditPage, "One page of it."),
  },
  async (c) => c.json(await ownTenant(c).audit(c.req.valid("query").cursor), 200),
);
