import { expect, test } from "vitest";
import { firstSignIn } from "../../scripts/deploy/first-sign-in.ts";
import { apiOf, useService } from "../support/api.ts";
import { ADMIN_TOKEN, operatorOf } from "../support/tenants.ts";

const service = useService({ vars: { ADMIN_TOKEN } });

test("a first deployment gives an admin's sign-in link, and a second makes nothing", async () => {
  const link = new URL(await firstSignIn(service.url, ADMIN_TOKEN));
  const page = apiOf(service, { Origin: service.url });
  const invited = await page.json("POST", "/v1/auth/invitation", { token: link.hash.slice(1) });
  expect(invited).toMatchObject({ role: "admin" });
  expect((await service.fetch(link)).status).toBe(200);

  expect(await firstSignIn(service.url, ADMIN_TOKEN)).toBeUndefined();
  expect((await operatorOf(service).json("GET", "/v1/admin/tenants")).tenants).toHaveLength(1);
});
