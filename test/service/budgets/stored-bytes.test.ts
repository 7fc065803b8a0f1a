import { expect, test } from "vitest";
import { showWidget } from "../../../scripts/scripted-model/reply.ts";
import { dataOf, endOf, useService } from "../../support/api.ts";
import { upload } from "../../support/files.ts";
import { ADMIN_TOKEN, bearer, createTenant } from "../../support/tenants.ts";
import { conversationOf, refusalOf } from "./spending.ts";

const service = useService({ vars: { ADMIN_TOKEN } });

test("files count as stored bytes, and removing one makes room", async () => {
  const { admin, apiKey } = await createTenant(service, { userStoredBytes: 1e6 });
  const conversation = await admin.create();
  const attach = (contents) =>
    upload(service, conversation, "file", contents, { headers: bearer(apiKey) });
  const { id } = await (await attach(`text\n${`${"a".repeat(999)}\n`.repeat(600)}`)).json();
  expect((await (await attach("n\n1")).json()).error.code).toBe("storage_full");
  await admin.send("DELETE", `${conversation.path}/files/${id}`);
  expect((await attach("n\n1")).status).toBe(200);
});

test("full storage refuses writes and turns, but not reading or making room", async () => {
  const tenant = await createTenant(service, { userStoredBytes: 2e6, storedBytes: 2.5e6 });
  const [ada, bob] = [await tenant.user("ada"), await conversationOf(tenant, "bob")];
  const [full, other] = [await ada.create(), await ada.create()];
  service.model.enqueue([showWidget("Notes", "<p>a</p>")]);
  const [{ widget }] = dataOf(await full.ask("Go"), "widget_end");
  const at = (key) => `${full.path}/widgets/${widget}/storage/${key}`;
  const store = (key) => ada.send("PUT", at(key), { value: "x".repeat(1e6) });
  const isFull = { status: 429, code: "storage_full", retryAfter: 3600 };

  expect((await store("a")).status).toBe(200);
  await full.ask("Thanks");
  expect((await refusalOf(await bob.post("Hi"))).message).toMatch(/organisation's storage/);
  expect((await store("b")).status).toBe(200);
  expect(await refusalOf(await store("c"))).toMatchObject(isFull);
  expect(await refusalOf(await other.post("Hi"))).toMatchObject(isFull);
  expect(await refusalOf(await ada.send("POST", "/v1/conversations"))).toMatchObject(isFull);
  expect((await ada.send("GET", at("a"))).status).toBe(200);

  await ada.send("DELETE", full.path);
  for (const it of [other, bob]) expect(endOf(await it.ask("Hi")).reason).toBe("done");
});
