import { expect, test } from "vitest";
import { showWidget } from "../../scripts/scripted-model/reply.ts";
import { apiOf, dataOf, useService } from "../support/api.ts";
import { widgetOf } from "../support/links.ts";

const service = useService();
const api = apiOf(service);

async function withWidget() {
  const { conversation, request } = await widgetOf(service, api);
  return { conversation, path: `${conversation.path}/widgets/${request.widget}` };
}

test("keys of any spelling round-trip, and another widget does not see them", async () => {
  const { conversation, path } = await withWidget();
  const keys = ["a/b c%?#", "雪🍋", ...Array.from({ length: 101 }, (_, n) => `n:${n}`)];
  const put = (key) =>
    api.send("PUT", `${path}/storage/${encodeURIComponent(key)}`, { value: { key } });
  await Promise.all(keys.map(put));
  const list = (at, prefix) =>
    api.json("POST", `${at}/storage`, { op: "list", scope: "personal", prefix });
  expect((await list(path, "")).keys.toSorted()).toEqual(keys.toSorted());
  expect((await list(path, "雪")).keys).toEqual(["雪🍋"]);

  service.model.enqueue([showWidget("Other", "<p>b</p>")]);
  const [other] = dataOf(await conversation.ask("Another"), "widget_end");
  expect(await list(`${conversation.path}/widgets/${other.widget}`, "")).toEqual({ keys: [] });
});

test("limits count bytes, and a refused write leaves the old value", async () => {
  const { path } = await withWidget();
  const put = (key, value) => api.send("PUT", `${path}/storage/${key}`, { value });
  await put("k", "old");
  for (const count of [400_000, 800_000]) {
    const response = await put("k", "雪".repeat(count));
    expect([response.status, (await response.json()).error.code]).toEqual([413, "too_large"]);
  }
  expect(await api.json("GET", `${path}/storage/k`)).toEqual({ value: "old" });

  const megabyte = "x".repeat(1_040_000);
  for (let n = 0; n < 20; n++) await (await put(`big${n}`, megabyte)).arrayBuffer();
  expect((await (await put("more", megabyte)).json()).error.message).toContain("full");
  expect(await api.json("DELETE", `${path}/storage/big0`)).toEqual({ deleted: true });
  expect((await put("more", megabyte)).status).toBe(200);
});
