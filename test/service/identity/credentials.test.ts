import { describe, expect, test } from "vitest";
import { apiOf, useService } from "../../support/api.ts";
import { ADMIN_TOKEN, bearer, cookiesOf, createTenant, operatorOf } from "../../support/tenants.ts";

const service = useService({ vars: { ADMIN_TOKEN, SIGNING_SECRET: "first" } });
const anyone = apiOf(service);

const statusOf = async (headers, path = "/v1/session") =>
  (await service.fetch(path, { headers })).status;

describe("keys and tokens", () => {
  test("a key acts as an admin, and trades for a member's token", async () => {
    const acme = await createTenant(service);
    expect(await acme.admin.json("GET", "/v1/session")).toMatchObject({
      role: "admin",
      via: "key",
    });
    expect(await (await acme.user("雪 ada")).json("GET", "/v1/session")).toMatchObject({
      user: "雪 ada",
      role: "member",
      tenant: { id: acme.id, name: "Acme" },
    });
  });

  test("an admin's user token neither administers nor makes tokens", async () => {
    const acme = await createTenant(service);
    await acme.invite("ada", "admin");
    const ada = await acme.user("ada");
    expect((await ada.send("GET", "/v1/tenant/keys")).status).toBe(403);
    expect((await ada.send("POST", "/v1/tokens", { user: "bob" })).status).toBe(403);
  });

  test("a user's key has a member's rights, and ends for good with its user", async () => {
    const acme = await createTenant(service);
    await acme.invite("ada", "admin");
    const { apiKey } = await acme.admin.json("POST", "/v1/tenant/keys", { user: "ada" });
    const ada = apiOf(service, bearer(apiKey));
    const { path } = await (await acme.user("ada")).create();
    expect(await statusOf(bearer(apiKey), path)).toBe(200);
    expect((await ada.send("GET", "/v1/tenant/keys")).status).toBe(403);
    expect((await ada.send("POST", "/v1/tokens", { user: "bob" })).status).toBe(403);

    await acme.admin.send("DELETE", "/v1/tenant/members/ada");
    await acme.token("ada");
    expect(await statusOf(bearer(apiKey))).toBe(401);
  });

  test.each([
    [{ user: "" }],
    [{ user: "@service" }],
    [{ user: "a\r\nSet-Cookie: b" }],
    [{ user: "\ud83c" }],
    [{ user: "ada", ttlSeconds: 86_400 }],
  ])("a token for %j is refused", async (request) => {
    const acme = await createTenant(service);
    expect((await acme.admin.send("POST", "/v1/tokens", request)).status).toBe(400);
  });

  test("revoking a key ends it and its tokens, and leaves the other keys and the data", async () => {
    const acme = await createTenant(service);
    const { path } = await acme.admin.create();
    const token = await acme.token("ada");
    const second = await acme.admin.json("POST", "/v1/tenant/keys", { name: "Second" });
    const admin = apiOf(service, bearer(second.apiKey));
    const { keys } = await admin.json("GET", "/v1/tenant/keys");
    expect(JSON.stringify(keys)).not.toContain(second.apiKey);

    await admin.send("DELETE", `/v1/tenant/keys/${keys[0].id}`);
    expect(await statusOf(bearer(acme.apiKey))).toBe(401);
    expect(await statusOf(bearer(token))).toBe(401);
    expect(await statusOf(bearer(second.apiKey), path)).toBe(200);
  });

  test("a removed user's token stays dead when they are added again", async () => {
    const acme = await createTenant(service);
    const old = await acme.token("a/b?c%");
    await acme.admin.send("DELETE", `/v1/tenant/members/${encodeURIComponent("a/b?c%")}`);
    expect(await statusOf(bearer(await acme.token("a/b?c%")))).toBe(200);
    expect(await statusOf(bearer(old))).toBe(401);
  });

  test("suspension shuts everyone out until it is lifted", async () => {
    const acme = await createTenant(service);
    const ada = await acme.user("ada");
    const suspend = (suspended) =>
      operatorOf(service).send("PATCH", `/v1/admin/tenants/${acme.id}`, { suspended });
    await suspend(true);
    expect((await ada.json("GET", "/v1/session")).error.code).toBe("suspended");
    expect(await statusOf(bearer(acme.apiKey))).toBe(403);
    await suspend(false);
    expect((await ada.send("GET", "/v1/session")).status).toBe(200);
  });
});

describe("signing in", () => {
  test("an invitation survives previews, and works once however many try at once", async () => {
    const url = await (await createTenant(service)).invite("ada", "admin");
    const body = { token: new URL(url).hash.slice(1) };
    await service.fetch(url);
    expect(await anyone.json("POST", "/v1/auth/invitation", body)).toEqual({
      tenant: "Acme",
      user: "ada",
      role: "admin",
    });
    const tries = await Promise.all(
      [1, 2, 3].map(() => anyone.send("POST", "/v1/auth/join", body)),
    );
    expect(tries.map(({ status }) => status).sort()).toEqual([204, 401, 401]);

    const joined = tries.find(({ ok }) => ok);
    expect(joined.headers.get("Set-Cookie")).toMatch(/HttpOnly; SameSite=Lax/);
    expect(joined.headers.get("Set-Cookie")).not.toMatch(/Domain/i);
    expect(await statusOf(cookiesOf(joined), "/v1/tenant/members")).toBe(200);
  });

  test("a withdrawn invitation is dead", async () => {
    const acme = await createTenant(service);
    const token = new URL(await acme.invite("ada")).hash.slice(1);
    await acme.admin.send("DELETE", "/v1/tenant/members/ada/invitation");
    expect((await anyone.send("POST", "/v1/auth/join", { token })).status).toBe(401);
  });

  test("a cookie is good only from the app's own pages, even on a listed origin", async () => {
    const acme = await createTenant(service);
    await acme.settings({ allowedOrigins: ["https://acme.example"] });
    const cookie = await acme.signIn("ada");
    expect(await statusOf({ ...cookie, Origin: service.url })).toBe(200);
    expect(await statusOf({ ...cookie, Origin: "https://acme.example" })).toBe(403);
    expect(await statusOf({ ...cookie, Origin: "null" })).toBe(403);
    expect(await statusOf({ ...cookie, "Sec-Fetch-Site": "same-site" })).toBe(403);
    expect(await statusOf(bearer(cookie.Cookie.split("=")[1]))).toBe(401);
  });

  test("signing out ends a copy of the cookie, and no other session", async () => {
    const acme = await createTenant(service);
    const [laptop, phone] = [await acme.signIn("ada"), await acme.signIn("ada")];
    await apiOf(service, laptop).send("POST", "/v1/auth/sign-out");
    expect([await statusOf(laptop), await statusOf(phone)]).toEqual([401, 200]);
  });

  test("a change of role reaches an open session, and nobody demotes themselves", async () => {
    const acme = await createTenant(service);
    const ada = apiOf(service, await acme.signIn("ada", "admin"));
    const demote = (api) => api.send("PATCH", "/v1/tenant/members/ada", { role: "member" });
    expect((await demote(ada)).status).toBe(409);
    await demote(acme.admin);
    expect((await ada.send("GET", "/v1/tenant/members")).status).toBe(403);

    const { entries } = await acme.admin.json("GET", "/v1/tenant/audit");
    expect(entries.map(({ action }) => action)).toEqual([
      "member.role_changed",
      "member.signed_in",
      "member.invited",
      "key.created",
      "tenant.created",
    ]);
  });

  test("the operator trades ADMIN_TOKEN for a cookie, which is no member's", async () => {
    const signIn = (token) => anyone.send("POST", "/v1/auth/operator", { token });
    expect((await signIn("wrong")).status).toBe(401);
    const cookie = cookiesOf(await signIn(ADMIN_TOKEN));
    expect(await statusOf(cookie, "/v1/admin/tenants")).toBe(200);
    expect(await statusOf({ ...cookie, Origin: "null" }, "/v1/admin/tenants")).toBe(403);
    expect(await statusOf(cookie)).toBe(401);
    await apiOf(service, cookie).send("POST", "/v1/auth/sign-out");
    expect(await statusOf(cookie, "/v1/admin/tenants")).toBe(401);
  });
});

test("a token outlives a rotation of the signing secret only while the old one is kept", async () => {
  const acme = await createTenant(service);
  const old = bearer(await acme.token("ada"));
  await service.restart({ ADMIN_TOKEN, SIGNING_SECRET: "next", PREVIOUS_SIGNING_SECRET: "first" });
  const fresh = bearer(await acme.token("ada"));
  expect([await statusOf(old), await statusOf(fresh)]).toEqual([200, 200]);
  await service.restart({ ADMIN_TOKEN, SIGNING_SECRET: "next" });
  expect([await statusOf(old), await statusOf(fresh)]).toEqual([401, 200]);
});
