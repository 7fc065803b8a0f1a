import { afterAll, beforeAll, expect, test } from "vitest";
import { showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { ERROR_STATUS } from "../../../src/protocol/errors.ts";
import { EVENTS } from "../../../src/protocol/events.ts";
import { apiOf, useService } from "../../support/api.ts";
import { upload } from "../../support/files.ts";
import { startProvider } from "../../support/oidc-provider.ts";
import { ADMIN_TOKEN, bearer, createTenant } from "../../support/tenants.ts";
import { conformanceTo } from "./conformance.ts";

const service = useService({ vars: { ADMIN_TOKEN } });
const CONVERSATION = "/v1/conversations/{id}";
const WIDGET = `${CONVERSATION}/widgets/{widget}`;
const CSV = "region,units\nNorth,3\n";
const NOTE = '<script type="text/queries">{"all": {"table": "sales"}}</script><p>Note</p>';
const STORE = { op: "set", scope: "personal", key: "note", value: 1 };

/** The id for each word that a parameter follows. */
const ids = { turns: 1, storage: "note", members: "carol" };
const invitation = {};
const provider = await startProvider("http://localhost/callback");
afterAll(provider.close);

/** Every operation is called, and must succeed. One that is not here is sent `{}`. */
const bodies = () => ({
  [`patch ${CONVERSATION}`]: { title: "Renamed" },
  [`post ${CONVERSATION}/turns`]: { text: "Hello" },
  [`post ${CONVERSATION}/reports`]: { call: "none", errors: [] },
  [`post ${WIDGET}/restore`]: { version: 1 },
  [`post ${WIDGET}/storage`]: STORE,
  [`put ${WIDGET}/storage/{key}`]: { value: [1, null] },
  [`post ${WIDGET}/queries`]: { name: "all" },
  "post /s/{id}/queries": { name: "all" },
  "post /s/{id}/storage": STORE,
  "post /v1/shares": { conversation: ids.conversations, widget: ids.widgets },
  "post /v1/tokens": { user: "carol" },
  "post /v1/tenant/keys": { name: "Spare" },
  "post /v1/tenant/invitations": { user: "dave" },
  "patch /v1/tenant/members/{user}": { role: "admin" },
  "post /v1/admin/tenants": { name: "Other" },
  "post /v1/admin/tenants/{id}/invitations": { user: "erin" },
  "put /v1/tenant/oidc": provider.settings,
  "post /v1/auth/invitation": invitation,
  "post /v1/auth/join": invitation,
  "post /mcp": { jsonrpc: "2.0", id: 1, method: "tools/list" },
  "post /v1/auth/operator": { token: ADMIN_TOKEN },
});

const HEADERS = {
  Accept: "text/event-stream, application/json",
  "Last-Event-ID": "unknown",
  "Vitrine-Viewer": "v".repeat(32),
};

let document = {};
let operations = [];
let tenant = {};

const fill = (path) =>
  path.replace(/([^/]+)\/\{\w+\}/g, (_, kind) => `${kind}/${ids[kind] ?? "nothing"}`);

/** Things are made, then read, then deleted from the inside out, and the tenant last of all. */
function rank({ method, path }) {
  if (method !== "delete") return method === "get" ? 1 : 0;
  if (path.includes("/shares/")) return path.endsWith("/results") ? 2 : 3;
  return path === "/v1/admin/tenants/{id}" ? 1000 : 1000 - path.length;
}

const share = async () =>
  (await tenant.admin.json("POST", "/v1/shares", bodies()["post /v1/shares"])).id;

async function callOperation({ method, path, security, requestBody }) {
  const key = security.some((one) => one.adminToken) ? ADMIN_TOKEN : tenant.apiKey;
  const headers = { ...HEADERS, ...bearer(key) };
  if (requestBody?.content["multipart/form-data"]) {
    const replaces = method === "put" ? ids.files : undefined;
    const conversation = { path: fill(CONVERSATION) };
    const response = await upload(service, conversation, "more.csv", CSV, { headers, replaces });
    if (replaces) ids.files = (await response.clone().json()).id;
    return response;
  }
  // There are three ways to end a link, and each needs one.
  if (method === "delete" && path.endsWith("/shares/{id}")) ids.shares = await share();
  const body = method === "get" ? undefined : (bodies()[`${method} ${path}`] ?? {});
  return apiOf(service, headers).send(method.toUpperCase(), fill(path), body);
}

beforeAll(async () => {
  document = await apiOf(service).json("GET", "/openapi.json");
  operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method, path, ...operation })),
  );
  tenant = await createTenant(service);
  const conversation = await tenant.admin.create();
  const headers = bearer(tenant.apiKey);
  ids.files = (
    await (await upload(service, conversation, "sales.csv", CSV, { headers })).json()
  ).id;
  invitation.token = new URL(await tenant.invite("fay")).hash.slice(1);
  await tenant.token("carol");
  service.model.enqueue([showWidget("Note", NOTE)]);
  await conversation.ask("Show a note");
  ids.tenants = tenant.id;
  ids.conversations = conversation.id;
  ids.widgets = (await conversation.read()).widgets[0].id;
  ids.shares = await share();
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
  service.model.enqueue([text("Here."), showWidget("Note", NOTE)]);
  const failed = [];
  for (const operation of operations.toSorted((a, b) => rank(a) - rank(b))) {
    const { method, path } = operation;
    const response = await callOperation(operation);
    // A redirect has been followed, so this is another route's answer.
    if (response.redirected) continue;
    await check(method, path, response);
    if (!(response.status in operation.responses) || response.status === 404) {
      failed.push(`${method} ${path}`);
    }
  }
  // It takes a WebSocket, and has no body to check.
  expect(failed).toEqual(["get /s/{id}/changes"]);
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
