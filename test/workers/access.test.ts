import { env } from "cloudflare:workers";
import { beforeAll, expect, test } from "vitest";
import { signToken } from "../../src/worker/identity/tokens.ts";
import app from "../../src/worker/index.ts";
import { bearer, json, production, send, withWidget } from "./production.ts";
import { apiRoutesOf } from "./routes.ts";
import { useScriptedModel } from "./scripted-model.ts";

/** The routes that need no credential. A route that is not listed here is held to all below. */
const PUBLIC = [
  "GET /health",
  "GET /openapi.json",
  "GET /reference",
  "GET /s/:id",
  "GET /s/:id/embed",
  "GET /s/:id/widget",
  "GET /s/:id/changes",
  "POST /s/:id/storage",
  "POST /s/:id/queries",
  "GET /v1/auth/oidc/:tenant",
  "GET /v1/auth/oidc/:tenant/callback",
  "POST /v1/auth/invitation",
  "POST /v1/auth/join",
  "POST /v1/auth/operator",
  "POST /v1/auth/sign-out",
];

/** What it names is public, so any user may name it. */
const REMIX = "POST /v1/shares/:id/remix";

const table = new FormData();
table.set("file", new File(["a,b\n1,2"], "table.csv"));

/** A valid body for each route that names something and takes one. */
const BODIES = {
  "PATCH /v1/conversations/:id": { title: "Changed" },
  "POST /v1/conversations/:id/turns": { text: "Hello" },
  "POST /v1/conversations/:id/reports": { call: "none", errors: [] },
  "POST /v1/conversations/:id/widgets/:widget/restore": { version: 1 },
  "POST /v1/conversations/:id/widgets/:widget/storage": {
    op: "set",
    scope: "personal",
    key: "note",
    value: "changed",
  },
  "PUT /v1/conversations/:id/widgets/:widget/storage/:key": { value: "changed" },
  "POST /v1/conversations/:id/widgets/:widget/queries": { name: "all" },
  "POST /v1/conversations/:id/files": table,
  "PUT /v1/conversations/:id/files/:file": table,
  "PATCH /v1/conversations/:id/files/:file": {},
  "PATCH /v1/shares/:id": { frozen: true },
  "PATCH /v1/tenant/members/:user": { role: "admin" },
};

const routes = [...new Set(apiRoutesOf(app).map(({ method, path }) => `${method} ${path}`))];
const guarded = routes.filter((route) => !PUBLIC.includes(route));
const under = (prefix) => guarded.filter((route) => route.includes(` ${prefix}`));
const naming = guarded.filter(
  (route) => route.includes("/:") && !route.includes("/v1/admin/") && route !== REMIX,
);

const model = useScriptedModel();
const acme = {};
const rival = {};
const things = {};

const pathOf = (route, ids) =>
  route.split(" ")[1].replace(/([^/]+)\/:[^/]+/g, (_, kind) => `${kind}/${ids[kind] ?? "nothing"}`);

async function answerTo(route, headers, ids = things) {
  const method = route.split(" ")[0].replace("ALL", "POST");
  const response = await send(method, pathOf(route, ids), headers, BODIES[route]);
  if (!response.ok) return { status: response.status, body: await response.text() };
  await (route.endsWith("/events") ? response.body.cancel() : response.arrayBuffer());
  return { status: response.status };
}

/** Everything of Acme's that a route could change. */
async function everything() {
  const read = (path, headers) => json("GET", path, headers);
  return {
    conversations: (await read("/v1/export", acme.ada)).conversations,
    links: await read("/v1/shares", acme.ada),
    tenant: await read(`/v1/admin/tenants/${acme.id}`, production.operator),
    parts: await Promise.all(
      ["settings", "members", "keys", "oidc"].map((part) => read(`/v1/tenant/${part}`, acme.key)),
    ),
  };
}

/** Gives a tenant one of everything, and returns the id for each word that a parameter follows. */
async function furnish(tenant, ada) {
  await tenant.cookie("carol", "member");
  const { id, path, widget } = await withWidget(model, ada);
  await send("PUT", `${path}/widgets/${widget}/storage/note`, ada, { value: "private" });
  return {
    conversations: id,
    turns: 1,
    files: (await json("POST", `${path}/files`, ada, table)).id,
    widgets: widget,
    storage: "note",
    shares: (await json("POST", "/v1/shares", ada, { conversation: id, widget })).id,
    tenants: tenant.id,
    members: "carol",
    keys: (await json("GET", "/v1/tenant/keys", tenant.key)).keys[0].id,
  };
}

beforeAll(async () => {
  Object.assign(acme, await production.tenant());
  Object.assign(rival, await production.tenant());
  acme.ada = await acme.user("ada");
  Object.assign(things, await furnish(acme, acme.ada));
});

const signed = async (secret, kind, seconds) => {
  const claims = { tenant: acme.id, user: "ada", grounds: [] };
  return (await signToken({ SIGNING_SECRET: secret }, kind, claims, seconds)).token;
};

test("the walk finds the routes, and every public one is still there", () => {
  expect(guarded).toContain("DELETE /v1/conversations/:id");
  expect(routes).toEqual(expect.arrayContaining(PUBLIC));
});

test.each(
  Object.entries({
    "no credential": () => ({}),
    "headers that claim to be local": () => ({
      Host: "localhost",
      "X-Forwarded-Host": "localhost",
    }),
    "an expired token": async () => bearer(await signed(env.SIGNING_SECRET, "token", -5)),
    "a token signed with another secret": async () => bearer(await signed("other", "token", 60)),
    "an unsigned token": async () => {
      const [, claims] = (await signed("other", "token", 60)).split(".");
      return bearer(`${Buffer.from('{"alg":"none"}').toString("base64url")}.${claims}.`);
    },
    "an expired cookie": async () => ({
      Cookie: `__Host-vitrine_session=${await signed(env.SIGNING_SECRET, "cookie", -5)}`,
    }),
    "a cookie that a sibling host could have set": async () => ({
      Cookie: `vitrine_session=${await signed(env.SIGNING_SECRET, "cookie", 60)}`,
    }),
    "a made-up operator's cookie": () => ({ Cookie: "__Host-vitrine_operator=made-up" }),
    "a made-up key of a real tenant": () => bearer(`vk_${acme.id}_${"0".repeat(52)}`),
    "a made-up key of no tenant": () => bearer(`vk_nobody_${"0".repeat(52)}`),
  }),
)("with %s, every route gives the same refusal", async (_, credential) => {
  const headers = await credential();
  const before = await everything();
  const refusal = await answerTo("GET /v1/session", {});
  expect(refusal.status).toBe(401);
  for (const route of guarded) expect(await answerTo(route, headers), route).toEqual(refusal);
  expect(await everything()).toEqual(before);
});

test.each(
  Object.entries({
    "another user": () => acme.user("bob"),
    "another tenant's user of the same name": () => rival.user("ada"),
    "another tenant's admin": () => rival.cookie("ada", "admin"),
    "another tenant's key": () => rival.key,
  }),
)("to %s, what exists looks like what does not, and stays as it is", async (_, credential) => {
  const headers = await credential();
  const before = await everything();
  for (const route of naming) {
    const answer = await answerTo(route, headers);
    expect([403, 404], `${route} (a 400 wants an entry in BODIES)`).toContain(answer.status);
    expect(answer, route).toEqual(await answerTo(route, headers, { turns: 1 }));
  }
  for (const route of under("/v1/admin/")) {
    expect((await answerTo(route, headers)).status, route).toBe(401);
  }
  expect(await everything()).toEqual(before);
});

test("a member is refused every admin's route, and an admin every member's conversation", async () => {
  const [member, admin] = [await acme.cookie("carol", "member"), await acme.cookie("dan", "admin")];
  for (const route of under("/v1/tenant/")) {
    expect((await answerTo(route, member)).status, route).toBe(403);
  }
  for (const route of under("/v1/conversations/")) {
    expect((await answerTo(route, admin)).status, route).toBe(404);
  }
});

test("a cookie opens no route to a page on the widget origin", async () => {
  const headers = { ...(await acme.cookie("ada", "admin")), Origin: "https://widgets.example" };
  for (const route of guarded) {
    expect([401, 403], route).toContain((await answerTo(route, headers)).status);
  }
});

test.each(naming)("the same request finds its way for the owner: %s", async (route) => {
  // Afresh each time, because some of them delete what they name.
  const tenant = await production.tenant();
  const ada = await tenant.user("ada");
  const ids = await furnish(tenant, ada);
  expect(pathOf(route, ids), "a new kind of thing wants a sample in furnish").not.toContain(
    "nothing",
  );
  const { status } = await answerTo(route, route.includes("/v1/tenant/") ? tenant.key : ada, ids);
  expect([401, 403, 404]).not.toContain(status);
});
