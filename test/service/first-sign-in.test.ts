import { expect, test } from "vitest";
import { firstSignIn } from "../../scripts/deploy/first-sign-in.ts";
import { apiOf, useService } from "../support/api.ts";

const ADMIN_TOKEN = "an-operator-token-for-these-tests-only";
const service = useService({ vars: { ADMIN_TOKEN } });

test("a first deployment gives an admin's sign-in link, and a second makes nothing", async () => {
  const link = new URL(await firstSignIn(service.url, ADMIN_TOKEN));
  const page = apiOf(service, { Origin: service.url });
  const invited = await page.json("POST", "/v1/auth/invitation", { token: link.hash.slice(1) });
  expect(invited).toMatchObject({ role: "admin" });
  expect((await service.fetch(link)).status).toBe(200);

  expect(await firstSignIn(service.url, ADMIN_TOKEN)).toBeUndefined();
  const operator = apiOf(service, { Authorization: `Bearer ${ADMIN_TOKEN}` });
  expect((await operator.json("GET", "/v1/admin/tenants")).tenants).toHaveLength(1);
});
