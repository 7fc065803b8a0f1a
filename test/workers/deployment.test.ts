import { describe, expect, test } from "vitest";
import app from "../../src/worker/index.ts";
import { ORIGIN, PRODUCTION } from "./production.ts";

describe("a deployment", () => {
  const get = (url, change) => app.request(url, {}, { ...PRODUCTION, ...change });

  test.each(["ADMIN_TOKEN", "SIGNING_SECRET", "WIDGET_URL_SECRET"])(
    "refuses to serve without a good %s, and names it",
    async (name) => {
      for (const value of [undefined, "", "short"]) {
        for (const url of [`${ORIGIN}/health`, `${ORIGIN}/`, "http://localhost/v1/session"]) {
          const response = await get(url, { [name]: value });
          expect(response.status).toBe(503);
          expect(await response.text()).toContain(name);
        }
      }
    },
  );

  test("has no local user even if LOCAL is set and ADMIN_TOKEN is not", async () => {
    const mistaken = { ...PRODUCTION, LOCAL: "true", ADMIN_TOKEN: undefined };
    for (const path of ["/v1/session", "/v1/admin/tenants"]) {
      for (const headers of [{}, { Host: "localhost" }, { "X-Forwarded-Host": "localhost" }]) {
        expect((await app.request(ORIGIN + path, { headers }, mistaken)).status).toBe(403);
      }
    }
  });
});
