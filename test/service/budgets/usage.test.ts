import { describe, expect, test } from "vitest";
import { showWidget } from "../../../scripts/scripted-model/reply.ts";
import { useService } from "../../support/api.ts";
import { ADMIN_TOKEN, createTenant, operatorOf } from "../../support/tenants.ts";
import { billOf, conversationOf, settledUsage } from "./spending.ts";

const service = useService({ vars: { ADMIN_TOKEN } });

describe("usage", () => {
  test("is given by day and by user, and exported with names kept as text", async () => {
    const tenant = await createTenant(service);
    const name = '=SUM(1,2)"';
    service.model.enqueue([showWidget("Chart", "<p>a</p>")]);
    await (await conversationOf(tenant, name)).ask("Go");
    const { days, users, total, health, to } = await settledUsage(tenant);
    expect(total).toMatchObject({ costMicros: billOf(service.model), turns: 1, widgets: 1 });
    expect(days).toHaveLength(Number(to.slice(-2)));
    expect([days.at(-1), ...users]).toEqual([
      { day: to, ...total },
      { user: name, ...total },
    ]);
    expect(health.meanFirstVisualMs).toBe(total.firstVisualTotalMs);

    const csv = await (await tenant.admin.send("GET", "/v1/tenant/usage.csv")).text();
    expect(csv).toMatch(/^day,user,costUsd,/);
    expect(csv).toContain(`\n${to},"'=SUM(1,2)""",${(total.costMicros / 1e6).toFixed(6)},`);
  });

  test("outlasts a removed user, but their name does not", async () => {
    const tenant = await createTenant(service);
    await (await conversationOf(tenant, "ada")).ask("Hi");
    await tenant.admin.send("DELETE", "/v1/tenant/members/ada");
    const { users } = await operatorOf(service).json("GET", `/v1/admin/tenants/${tenant.id}/usage`);
    expect(users).toMatchObject([{ user: "", costMicros: billOf(service.model) }]);
  });

  test("is refused for a range that is backwards, too long or no date", async () => {
    const { admin } = await createTenant(service);
    for (const query of ["from=2027-02-01&to=2027-01-01", "from=2001-01-01", "to=2027-02-30"]) {
      expect((await admin.send("GET", `/v1/tenant/usage?${query}`)).status).toBe(400);
    }
  });
});
