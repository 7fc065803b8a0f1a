import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, expect, test, vi } from "vitest";
import { pause, text } from "../../scripts/scripted-model/reply.ts";
import { conversationOf, tenantOf, userOf } from "../../src/durable/addresses.ts";
import { Documents } from "../../src/durable/conversation/widgets/documents.ts";
import { dayOf } from "../../src/durable/ledger/periods.ts";
import { createState } from "../../src/durable/object-state.ts";
import { prepareLocal } from "../../src/durable/tenant/local.ts";
import { policyOf } from "../../src/durable/tenant/policy.ts";
import { newTenant, TenantState } from "../../src/durable/tenant/state.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { bearer, json, newConversation, production, send, withWidget } from "./production.ts";
import { useScriptedModel } from "./scripted-model.ts";

const model = useScriptedModel();
const limits = { ...LIMITS };

afterEach(() => {
  Object.assign(LIMITS, limits);
  vi.restoreAllMocks();
});

async function conversationOfAda(acme?) {
  const tenant = acme ?? (await production.tenant());
  const ada = await tenant.user("ada");
  const owner = { tenant: tenant.id, user: "ada" };
  return { tenant, ada, owner, ...(await newConversation(ada)) };
}

/** Changes made straight on the object, as another isolate would, leave this one's cache as it is. */
const ENDINGS = {
  suspended: (tenant) => tenant.change({ suspended: true }),
  unauthorized: async (tenant) => tenant.revokeKey("test", (await tenant.keys())[0].id),
};

test.each(Object.entries(ENDINGS))(
  "a running turn and an idle stream end once the cached policy is old: %s",
  async (code, end) => {
    LIMITS.heartbeatMs = 50;
    const { tenant, ada, id, owner, path } = await conversationOfAda();
    const idle = await send("GET", `${(await conversationOfAda(tenant)).path}/events`, ada);
    model.enqueue([
      text(
        ...Array(2000)
          .fill(["On and on. ", pause(50)])
          .flat(),
      ),
    ]);
    await (await send("POST", `${path}/turns`, ada, { text: "Go" })).body.cancel();
    await expect.poll(() => model.requests.length).toBe(1);

    await end(tenantOf(env, tenant.id));
    LIMITS.policyCacheMs = 0;
    expect((await json("GET", path, ada)).error.code).toBe(code);
    await idle.text();
    const conversation = conversationOf(env, owner, id);
    await runDurableObjectAlarm(conversation);
    const turn = async () => (await conversation.read({ ancestors: [] })).turns[0];
    await expect.poll(turn).toMatchObject({ status: "error", error: { code } });
  },
);

test("a policy that cannot be renewed is not used", async () => {
  const { id } = await production.tenant();
  const unreachable = {
    ...env,
    TENANTS: { getByName: () => ({ policy: () => Promise.reject(new Error("unreachable")) }) },
  };
  const policy = await policyOf(env, id);
  expect(await policyOf(unreachable, id, Number.POSITIVE_INFINITY)).toBe(policy);
  await expect(policyOf(unreachable, id, 0)).rejects.toThrow("unreachable");
});

test("a removed user whom a cached policy still lets in can leave nothing behind", async () => {
  const { tenant, ada } = await conversationOfAda();
  LIMITS.policyCacheMs = Number.POSITIVE_INFINITY;
  await tenantOf(env, tenant.id).removeMember("test", "ada");
  expect((await send("GET", "/v1/session", ada)).status).toBe(200);
  expect((await send("POST", "/v1/conversations", ada)).status).toBe(401);
});

test("an address may fail to get in only so often, while its good credentials go on working", async () => {
  LIMITS.strangerRequestsPerMinute = 4;
  const { tenant, ada } = await conversationOfAda();
  const from = (address, headers = {}) => ({ ...headers, "CF-Connecting-IP": address });
  const madeUpKey = bearer(`vk_nobody_${"0".repeat(52)}`);
  const tries = (address) => [
    () => send("GET", "/v1/session", from(address)),
    () => send("POST", "/mcp", from(address, madeUpKey), {}),
    () => send("GET", "/v1/admin/tenants", from(address, { Cookie: "__Host-vitrine_operator=x" })),
    () => send("POST", "/v1/auth/join", from(address), { token: `vi_nobody_${"0".repeat(52)}` }),
  ];
  for (const attempt of tries("2001:db8:1:2::a")) expect((await attempt()).status).toBe(401);

  const objects = [env.TENANTS, env.DIRECTORY].map((objects) => vi.spyOn(objects, "getByName"));
  for (const attempt of tries("2001:db8:1:2:3:4:5:6")) {
    const { status, headers } = await attempt();
    expect([status, headers.has("Retry-After")]).toEqual([429, true]);
  }
  for (const getByName of objects) expect(getByName).not.toHaveBeenCalled();

  await send("PATCH", "/v1/tenant/settings", tenant.key, { cdn: true });
  for (const credential of [tenant.key, ada]) {
    expect((await send("GET", "/v1/session", from("2001:db8:1:2::a", credential))).status).toBe(
      200,
    );
  }
  expect((await send("GET", "/v1/session", from("2001:db8:1:3::a"))).status).toBe(401);
});

test("a tenant's alarm goes quiet once nothing is left to delete", async () => {
  const { tenant } = await conversationOfAda();
  await send("DELETE", "/v1/tenant/members/ada", tenant.key);
  expect(await runDurableObjectAlarm(tenantOf(env, tenant.id))).toBe(true);
  expect(await runDurableObjectAlarm(tenantOf(env, tenant.id))).toBe(false);
});

test("the local user's scripted and real spending are kept apart, and both are kept", () =>
  runInDurableObject(env.TENANTS.get(env.TENANTS.newUniqueId()), (_, { storage }) => {
    createState(TenantState, storage, env, newTenant("local", { name: "Vitrine" }));
    const spentAfter = (SCRIPTED, costMicros) => {
      const state = new TenantState(storage, { ...env, SCRIPTED });
      prepareLocal(state);
      state.ledger.book.add(dayOf(Date.now()), "local", { costMicros });
      return state.summary.spentMicros;
    };
    expect(spentAfter("true", 900)).toBe(900);
    expect(spentAfter("false", 5)).toBe(5);
    expect(spentAfter("true", 100)).toBe(1000);
    expect(spentAfter("false", 2)).toBe(7);
  }));

test("retention deletes the conversations that are past it, and only those", async () => {
  const { tenant, ada, id, owner, path } = await conversationOfAda();
  const recent = await conversationOfAda(tenant);
  const updatedAt = Date.now() - 31 * 86_400_000;
  await userOf(env, owner).updateConversation({ id, title: "Old", updatedAt });

  await send("PATCH", "/v1/tenant/settings", tenant.key, { retentionDays: 30 });
  await expect.poll(async () => (await send("GET", path, ada)).status).toBe(404);
  expect((await send("GET", recent.path, ada)).status).toBe(200);
  const alarm = () => runInDurableObject(tenantOf(env, tenant.id), (_, c) => c.storage.getAlarm());
  await expect.poll(alarm).toBeGreaterThan(Date.now() + LIMITS.sweepMs / 2);
});

test("a tenant whose blobs could not be deleted is shut at once, and finished by its alarm", async () => {
  const tenant = await production.tenant();
  const ada = await tenant.user("ada");
  const { id } = await withWidget(model, ada);
  const blobs = async () => (await env.WIDGETS.list({ prefix: `conversations/${id}/` })).objects;
  const outage = vi.spyOn(Documents.prototype, "deleteAll").mockRejectedValue(new Error("outage"));

  const deletion = await send("DELETE", `/v1/admin/tenants/${tenant.id}`, production.operator);
  expect(await deletion.json()).toEqual({ finished: false });
  expect((await send("GET", "/v1/session", ada)).status).toBe(401);
  expect(await blobs()).toHaveLength(1);

  outage.mockRestore();
  await runDurableObjectAlarm(tenantOf(env, tenant.id));
  expect(await blobs()).toEqual([]);
});
