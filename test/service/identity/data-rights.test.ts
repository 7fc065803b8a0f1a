import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { showWidget, silence, text } from "../../../scripts/scripted-model/reply.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { dataOf, useService } from "../../support/api.ts";
import { upload } from "../../support/files.ts";
import { viewerOf } from "../../support/links.ts";
import { ADMIN_TOKEN, bearer, createTenant, operatorOf } from "../../support/tenants.ts";

const service = useService({ vars: { ADMIN_TOKEN } });

/**
 * The files of the state folder that have these bytes anywhere: free pages and logs included. Poll
 * it, since an object that is evicted takes its log away between the listing and the reading.
 */
function filesWith(marker) {
  return readdirSync(service.stateDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => {
      const bytes = readFileSync(file);
      return bytes.includes(marker) || bytes.includes(marker, "utf16le");
    });
}

/** A conversation with `marker` in its message, answer, title, widget, storage and link. */
async function converse(api, marker) {
  service.model.enqueue([showWidget(marker, `<p>${marker}</p>`)], [text(marker)]);
  const conversation = await api.create();
  const [{ widget, url }] = dataOf(await conversation.ask(marker), "widget_end");
  const path = `${conversation.path}/widgets/${widget}`;
  await api.send("PUT", `${path}/storage/${marker}`, { value: marker });
  const request = { conversation: conversation.id, widget, includeState: true };
  await viewerOf(service, await api.json("POST", "/v1/shares", request)).vote(marker, marker);
  return { ...conversation, url };
}

/** A tenant with `marker` in everything that it can write. */
async function fill(marker) {
  const tenant = await createTenant(service, { name: marker });
  await tenant.settings({ instructions: marker, allowedOrigins: [`https://${marker}.example`] });
  await tenant.admin.send("POST", "/v1/tenant/keys", { name: marker });
  await tenant.signIn(`${marker}@example.com`, "admin");
  const user = await tenant.user(`${marker}-user`);
  await converse(user, marker);
  const headers = bearer(tenant.apiKey);
  const table = `${marker},b\n${marker},2`;
  const conversation = await converse(tenant.admin, marker);
  expect((await upload(service, conversation, `${marker}.csv`, table, { headers })).ok).toBe(true);
  await user.send("DELETE", (await converse(user, marker)).path);
  return { ...tenant, user };
}

test("an export has all of one user's turns, versions and storage, and nobody else's", async () => {
  const acme = await createTenant(service);
  const ada = await acme.user("ada");
  const conversation = await converse(ada, "first");
  service.model.enqueue([showWidget("first", "<p>雪</p>")]);
  await conversation.ask("Again");
  await ada.create();
  await converse(await acme.user("bob"), "bobs");

  const { conversations } = await ada.json("GET", "/v1/export");
  expect(conversations).toMatchObject([
    {
      turns: [{ message: { text: "first" } }, { message: { text: "Again" } }],
      widgets: [
        {
          storage: { personal: { first: "first" } },
          versions: [{ code: "<p>first</p>" }, { code: "<p>雪</p>" }],
        },
      ],
    },
    { turns: [], widgets: [] },
  ]);
  const byAdmin = await acme.admin.json("GET", "/v1/tenant/members/ada/export");
  expect(byAdmin.conversations).toEqual(conversations);
});

test("removing a user deletes what they wrote, and leaves the others'", async () => {
  const acme = await createTenant(service);
  const { url } = await converse(await acme.user("ada"), "adas-words");
  const bobs = await converse(await acme.user("bob"), "bobs-words");
  expect(await acme.admin.json("DELETE", "/v1/tenant/members/ada")).toEqual({ finished: true });
  // The tenant's own file lives on, and its free pages may keep the title of a link.
  const others = () => filesWith("adas-words").filter((file) => !file.includes("TenantObject"));
  await expect.poll(others).toEqual([]);
  expect(JSON.stringify(await acme.admin.json("GET", "/v1/tenant/shares"))).not.toContain("adas");
  expect((await service.fetch(url)).status).toBe(404);
  expect((await bobs.read()).turns).toHaveLength(1);
  expect((await (await acme.user("ada")).json("GET", "/v1/conversations")).conversations).toEqual(
    [],
  );
});

test("no byte of a deleted tenant's content is left, though a turn was running", async () => {
  const tenant = await fill("vanishing");
  service.model.enqueue([text("vanishing", silence())]);
  const running = await (await tenant.user.create()).begin("vanishing");
  await running.until("text");
  await expect.poll(() => filesWith("vanishing").length).toBeGreaterThan(4);

  const operator = operatorOf(service);
  expect(await operator.json("DELETE", `/v1/admin/tenants/${tenant.id}`)).toEqual({
    finished: true,
  });
  await running.all();
  await expect.poll(() => filesWith("vanishing")).toEqual([]);
  expect((await tenant.user.send("POST", "/v1/conversations")).status).toBe(401);
  expect(JSON.stringify(await operator.json("GET", "/v1/admin/tenants"))).not.toContain(tenant.id);
});

test("a deletion that a crash interrupts is finished after the restart, unasked", async () => {
  const tenant = await fill("half-erased");
  for (let count = 0; count < 3 * LIMITS.deletionsAtOnce; count++) {
    const { path } = await tenant.user.create();
    await tenant.user.send("PATCH", path, { title: "half-erased" });
  }
  const deletion = await operatorOf(service).json("DELETE", `/v1/admin/tenants/${tenant.id}`);
  await service.kill();
  expect(deletion).toEqual({ finished: false });

  await service.restart();
  await expect.poll(() => filesWith("half-erased"), { timeout: 45_000, interval: 500 }).toEqual([]);
});
