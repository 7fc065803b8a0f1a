import { expect, test } from "vitest";
import { showWidget } from "../../../scripts/scripted-model/reply.ts";
import { dataOf, useService } from "../../support/api.ts";
import { ADMIN_TOKEN, bearer, createTenant, operatorOf } from "../../support/tenants.ts";

const service = useService({ vars: { ADMIN_TOKEN } });

test("only a tenant's own listed origins get CORS", async () => {
  const [acme, other] = [await createTenant(service), await createTenant(service)];
  await acme.settings({ allowedOrigins: ["https://App.Acme.example:443/"] });
  const Origin = "https://app.acme.example";
  async function cors(method, headers) {
    const response = await service.fetch("/v1/session", { method, headers });
    expect(response.headers.has("Access-Control-Allow-Credentials")).toBe(false);
    return [response.status, response.headers.get("Access-Control-Allow-Origin")];
  }
  expect(await cors("OPTIONS", { Origin })).toEqual([204, Origin]);
  expect(await cors("OPTIONS", { Origin: "https://unlisted.example" })).toEqual([403, null]);
  expect(await cors("GET", { Origin, ...bearer(await acme.token("ada")) })).toEqual([200, Origin]);
  expect(await cors("GET", { Origin, ...bearer(await other.token("ada")) })).toEqual([403, null]);
  // A page must be able to see that its token needs renewing.
  expect(await cors("GET", { Origin, ...bearer("expired") })).toEqual([401, Origin]);
});

test("listed origins and the CDN switch reach the widget's own policy", async () => {
  const acme = await createTenant(service);
  service.model.enqueue([showWidget("One", "<p>1</p>")]);
  const conversation = await acme.admin.create();
  const [{ url, widget }] = dataOf(await conversation.ask("Show"), "widget_end");
  const cspOf = async (url) => (await service.fetch(url)).headers.get("Content-Security-Policy");
  expect(await cspOf(url)).toContain(`frame-ancestors ${service.url};`);
  expect(await cspOf(url)).not.toContain("unpkg.com");

  await acme.settings({ cdn: true, allowedOrigins: ["https://acme.example"] });
  const fresh = await acme.admin.json("GET", `${conversation.path}/widgets/${widget}`);
  expect(await cspOf(fresh.url)).toContain(`frame-ancestors ${service.url} https://acme.example;`);
  expect(await cspOf(fresh.url)).toContain("unpkg.com");
});

test.each([
  [{ allowedOrigins: ["*"] }],
  [{ allowedOrigins: ["https://a.example;script-src"] }],
  [{ allowedOrigins: ["https://a.example/page"] }],
  [{ brand: { light: "red;}" } }],
  [{ models: ["unknown"] }],
  [{ retentionDays: 0 }],
  [{ monthlyBudgetUsd: 1e6 }],
])("%j is refused, and nothing of the request is kept", async (change) => {
  const acme = await createTenant(service);
  expect((await acme.settings({ name: "Changed", ...change })).status).toBe(400);
  expect((await acme.admin.json("GET", "/v1/tenant/settings")).name).toBe("Acme");
});

test("a misspelt budget is refused, and not replaced by the default", async () => {
  const body = { name: "Acme", monthlyBudgetUSD: 5 };
  const { error } = await operatorOf(service).json("POST", "/v1/admin/tenants", body);
  expect(error.message).toContain("monthlyBudgetUSD");
});
