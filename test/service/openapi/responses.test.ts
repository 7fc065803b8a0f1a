import { beforeAll, expect, test } from "vitest";
import { showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { ERROR_STATUS } from "../../../src/protocol/errors.ts";
import { EVENTS } from "../../../src/protocol/events.ts";
import { apiOf, useService } from "../../support/api.ts";
import { ADMIN_TOKEN, bearer, createTenant, operatorOf } from "../../support/tenants.ts";
import { conformanceTo } from "./conformance.ts";

const service = useService({ vars: { ADMIN_TOKEN } });
const CONVERSATION = "/v1/conversations/{id}";
const WIDGET = `${CONVERSATION}/widgets/{widget}`;
const STORE = { op: "set", scope: "personal", key: "note", value: 1 };

/** The id for each word that a parameter follows. */
const ids = { turns: 1, storage: "note", members: "carol" };

/** Every operation is called. One that needs a body and has none here is checked by its refusal. */
const bodies = () => ({
  [`patch ${CONVERSATION}`]: { title: "Renamed" },
  [`post ${CONVERSATION}/turns`]: { text: "Hello" },
  [`post ${CONVERSATION}/reports`]: { call: "none", errors: [] },
  [`post ${WIDGET}/restore`]: { version: 1 },
  [`post ${WIDGET}/storage`]: STORE,
  [`put ${WIDGET}/storage/{key}`]: { value: [1, null] },
  "post /s/{id}/storage": STORE,
  "post /v1/shares": { conversation: ids.conversations, widget: ids.widgets },
  "post /v1/tokens": { user: "carol" },
  "post /v1/tenant/keys": { name: "Spare" },
  "post /v1/tenant/invitations": { user: "dave" },
  "patch /v1/tenant/members/{user}": { role: "admin" },
  "post /v1/admin/tenants": { name: "Other" },
  "post /v1/admin/tenants/{id}/invitations": { user: "erin" },
  "post /v1/auth/operator": { token: ADMIN_TOKEN },
});

const HEADERS = { "Last-Event-ID": "unknown", "Vitrine-Viewer": "v".repeat(32) };

let document = {};
let operations = [];
let tenant = {};

const fill = (path) =>
  path.replace(/([^/]+)\/\{\w+\}/g, (_, kind) => `${kind}/${ids[kind] ?? "nothing"}`);

/** Things are made, then read, then deleted from the inside out, and the tenant last of all. */
function rank({ method, path }) {
  if (method !== "delete") return method === "get" ? 1 : 0;
  return path === "/v1/admin/tenants/{id}" ? 1000 : 1000 - path.length;
}

beforeAll(async () => {
  document = await apiOf(service).json("GET", "/openapi.json");
  operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method, path, ...operation })),
  );
  tenant = await createTenant(service);
  const conversation = await tenant.admin.create();
  const body = new FormData();
  body.set("file", new File(["region,units\nNorth,3\n"], "sales.csv"));
  const init = { method: "POST", headers: bearer(tenant.apiKey), body };
  const uploaded = await fetch(`${service.url}${conversation.path}/files`, init);
  ids.files = (await conformanceTo(document)("post", `${CONVERSATION}/files`, uploaded))[0].id;
  await tenant.token("carol");
  service.model.enqueue([showWidget("Note", "<p>Note</p>")]);
  await conversation.ask("Show a note");
  ids.tenants = tenant.id;
  ids.conversations = conversation.id;
  ids.widgets = (await conversation.read()).widgets[0].id;
  ids.shares = (await tenant.admin.json("POST", "/v1/shares", bodies()["post /v1/shares"])).id;
  ids.s = ids.shares;
  ids.keys = (await tenant.admin.json("POST", "/v1/tenant/keys", { name: "Old" })).id;
});

test("the document names every event and error code, and each operation once", () => {
  const { schemas } = document.components;
  expect(document.openapi).toBe("3.1.0");
  expect(schemas.Failure.properties.code.enum).toEqual(Object.keys(ERROR_STATUS));
  expect(schemas.Event.anyOf).toHaveLength(Object.keys(EVENTS).length);
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  expect(operations.filter(({ summary }) => !summary)).toEqual([]);
});

test("an operation is described as needing a credential if it refuses a call with none", async () => {
  // These take their secret in the body, and refuse a wrong one.
  const called = operations.filter(({ path }) => !path.startsWith("/v1/auth/"));
  for (const { method, path, security } of called) {
    const response = await apiOf(service).send(method.toUpperCase(), fill(path));
    await response.text();
    expect(response.status === 401, `${method} ${path}`).toBe(security.length > 0);
  }
});

test("a response that differs from the document fails the check", async () => {
  const check = conformanceTo(document);
  await expect(check("get", "/health", Response.json({ status: "fine" }))).rejects.toThrow();
  await expect(check("get", "/health", new Response(null, { status: 204 }))).rejects.toThrow();
});

test("every operation's real response is as the document says", async () => {
  const check = conformanceTo(document);
  service.model.enqueue([text("Here."), showWidget("Note", "<p>New</p>")]);
  const refused = [];
  for (const { method, path, security } of operations.toSorted((a, b) => rank(a) - rank(b))) {
    const caller = security.some((one) => one.adminToken) ? operatorOf(service) : tenant.admin;
    const body = method === "get" ? undefined : (bodies()[`${method} ${path}`] ?? {});
    const response = await caller.send(method.toUpperCase(), fill(path), body, HEADERS);
    // A redirect has been followed, so this is another route's answer.
    if (response.redirected) continue;
    await check(method, path, response);
    if (!response.ok) refused.push(`${method} ${path}`);
  }
  const meantToSucceed = [...Object.keys(bodies()), `get ${CONVERSATION}`, `get ${WIDGET}`];
  expect(refused.filter((operation) => meantToSucceed.includes(operation))).toEqual([]);
});

test("the reference page has every operation, and loads and links nothing that is not here", async () => {
  const response = await service.fetch("/reference");
  const page = await response.text();
  expect(response.headers.get("Content-Security-Policy")).toContain("default-src 'none'");
  for (const { operationId } of operations) expect(page).toContain(`id="${operationId}"`);
  for (const target of new Set(page.match(/(?<=(?:href|src)=")[^"]*/g))) {
    expect(target).toMatch(/^(#|\/\w)/);
    if (target.startsWith("#")) expect(page).toContain(`id="${target.slice(1)}"`);
    else expect((await service.fetch(target)).status, target).toBe(200);
  }
});
