import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/protocol/limits.ts";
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

  test.each(["ADMIN_TOKEN", "SIGNING_SECRET", "PREVIOUS_SIGNING_SECRET", "WIDGET_URL_SECRET"])(
    "takes a %s of the least length or more, and no shorter one",
    async (name) => {
      const least = LIMITS.secretChars;
      const statusWith = async (size) =>
        (await get(`${ORIGIN}/health`, { [name]: "s".repeat(size) })).status;
      expect(await Promise.all([least - 1, least, least * 100].map(statusWith))).toEqual([
        503, 200, 200,
      ]);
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
