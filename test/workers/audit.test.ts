import { env } from "cloudflare:workers";
import { afterEach, expect, test } from "vitest";
import { tenantOf } from "../../src/durable/addresses.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { json, production, send, withWidget } from "./production.ts";
import { useScriptedModel } from "./scripted-model.ts";

const model = useScriptedModel();
const limits = { ...LIMITS };

afterEach(() => Object.assign(LIMITS, limits));

test("a member cannot push a change out of the audit log", async () => {
  LIMITS.auditEntries = 3;
  const tenant = await production.tenant();
  const ada = await tenant.user("ada");
  for (let count = 0; count < 10; count++) await (await send("GET", "/v1/export", ada)).text();
  const { entries } = await tenantOf(env, tenant.id).audit();
  expect(entries.map(({ action }) => action)).toEqual([
    ...Array(3).fill("member.exported"),
    "key.created",
    "tenant.created",
  ]);
});

test("the audit log keeps a removed member's name only on what they did as an admin", async () => {
  const tenant = await production.tenant();
  const ada = await tenant.cookie("ada", "admin");
  await tenant.cookie("ada as", "member");
  await send("PATCH", "/v1/tenant/settings", ada, { cdn: true });
  await (await send("GET", "/v1/export", ada)).text();
  await send("POST", "/v1/tenant/keys", tenant.key, { name: "Laptop", user: "ada" });
  await send("PATCH", "/v1/tenant/members/ada", tenant.key, { role: "member" });
  await send("DELETE", "/v1/tenant/members/ada", tenant.key);
  await send("POST", "/v1/auth/sign-out", ada);

  const { entries } = await tenantOf(env, tenant.id).audit();
  const alias = entries[0].detail;
  expect(alias).toMatch(/^@removed \w+$/);
  const key = expect.stringContaining("@service");
  expect(entries.slice(0, -2).map(({ actor, action, detail }) => [actor, action, detail])).toEqual([
    [key, "member.removed", alias],
    [key, "member.role_changed", `${alias} to member`],
    [key, "key.created", expect.stringMatching(`^Laptop \\(\\w+\\) for ${alias}$`)],
    [alias, "member.exported", alias],
    ["ada", "settings.changed", '{"cdn":true}'],
    ["ada as", "member.signed_in", "invitation"],
    [key, "member.invited", "ada as as member"],
    [alias, "member.signed_in", "invitation"],
    [key, "member.invited", `${alias} as admin`],
  ]);
});

test("no user can take a name that the audit log gives to a key or a removed member", async () => {
  const { key } = await production.tenant();
  const status = async (user) => (await send("POST", "/v1/tokens", key, { user })).status;
  expect([await status("@service abc"), await status("@removed abc")]).toEqual([400, 400]);
  expect(await status("@services")).toBe(200);
});

test("a link's takedown stays in the audit log, however much its owner does afterwards", async () => {
  LIMITS.auditEntries = 2;
  const tenant = await production.tenant();
  const ada = await tenant.user("ada");
  const { id, widget } = await withWidget(model, ada);
  const link = await json("POST", "/v1/shares", ada, { conversation: id, widget });
  await send("DELETE", `/v1/tenant/shares/${link.id}`, tenant.key);
  for (let count = 0; count < 3; count++) await (await send("GET", "/v1/export", ada)).text();
  const { entries } = await tenantOf(env, tenant.id).audit();
  expect(entries[2].action).toBe("link.taken_down");
});
