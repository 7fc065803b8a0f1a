import { beforeAll, expect, test } from "vitest";
import { connectMcp } from "../../scripts/mcp-host/client.ts";
import { apiOf, useService } from "../support/api.ts";
import { ADMIN_TOKEN, bearer, createTenant } from "../support/tenants.ts";

const service = useService({ vars: { ADMIN_TOKEN } });
const acme = {};
beforeAll(async () => Object.assign(acme, await createTenant(service)));

/** One chat of another assistant, and the same user's way into our own API. */
async function chatOf(token, options?) {
  const client = await connectMcp(service.url, token, options);
  async function call(name, input) {
    const { content, structuredContent, isError } = await client.callTool({
      name,
      arguments: input,
    });
    return { text: content[0].text, ...structuredContent, ...(isError && { isError }) };
  }
  const show = (title, widget_code, id?) => call("show_widget", { id, title, widget_code });
  const source = async (id) => (await call("read_widget", { id })).text;
  return { client, call, show, source, api: apiOf(service, bearer(token)) };
}

const userChat = async (user) => chatOf(await acme.token(user));
const change = (old, to) => [{ old, new: to }];

test.each(["legacy", "auto"])(
  "the official client (%s) lists and calls the tools",
  async (mode) => {
    const { apiKey } = await acme.admin.json("POST", "/v1/tenant/keys", { user: mode });
    const { client, call, show, source } = await chatOf(apiKey, {
      versionNegotiation: { mode },
    });
    const { tools } = await client.listTools();
    const forModel = tools.filter(({ _meta }) => _meta?.ui?.visibility?.includes("model") ?? true);
    expect(forModel.map(({ name }) => name).join(" ")).toBe(
      "load_guidelines show_widget edit_widget share_widget read_widget",
    );
    expect((await call("load_guidelines", { modules: ["diagram"] })).text).toMatch(
      /# Writing widgets.*\n# /s,
    );

    const { id } = await show("Greeting", "<p>Hello</p>");
    expect((await call("edit_widget", { id, edits: change("Hello", "Hi") })).version).toBe(2);
    expect(await source(id)).toBe("<p>Hi</p>");
    const { url } = await call("share_widget", { id });
    expect(await (await service.fetch(url)).text()).toContain("Greeting");
    expect(service.model.requests).toEqual([]);
  },
);

test("two chats that use one title never touch each other's widget", async () => {
  const [first, second] = [await userChat("ada"), await userChat("ada")];
  const a = await first.show("Plan", "<p>One</p>");
  expect(
    (await first.call("edit_widget", { title: "Plan", edits: change("One", "1") })).version,
  ).toBe(2);
  const b = await second.show("Plan", "<p>Two</p>");
  for (const tool of ["edit_widget", "share_widget"]) {
    const vague = await second.call(tool, { title: "Plan", edits: change("<p>", "<p>!") });
    expect(vague).toEqual({ isError: true, text: expect.stringContaining("Several widgets") });
  }
  await second.show("Plan", "<p>2</p>", b.id);
  expect([await first.source(a.id), await second.source(b.id)]).toEqual(["<p>1</p>", "<p>2</p>"]);
});

test("edits that arrive at once are all kept", async () => {
  const { call, show, source } = await userChat("bea");
  const { id } = await show("Letters", "1 2 3");
  await Promise.all(["1", "2", "3"].map((n) => call("edit_widget", { id, edits: change(n, "x") })));
  expect(await source(id)).toBe("x x x");
});

test("a mistake is explained to the model, and leaves nothing behind", async () => {
  const { call, show, api } = await userChat("cy");
  expect(await show("Empty", " ")).toEqual({ isError: true, text: "The widget's code is empty." });
  const unparsed = await show("Queries", '<script type="text/queries">{all}</script>');
  expect(unparsed).toEqual({ isError: true, text: expect.stringContaining("not valid JSON") });
  expect((await api.json("GET", "/v1/conversations")).conversations).toEqual([]);
  expect((await show("New", "<p>New</p>", "made_up")).text).toContain("Leave it out");
  expect((await call("share_widget", {})).text).toBe("Pass the widget's id or title.");
  const broken = await show("Broken", "<script>let = = 1</script>");
  expect(broken).toMatchObject({ isError: true, text: expect.stringContaining("SyntaxError") });
  const missed = await call("edit_widget", { id: broken.id, edits: change("absent", "") });
  expect(missed).toEqual({ isError: true, text: expect.stringContaining("No edit was applied") });
});

test("a widget is private, has a preview, and is exported and deleted like any conversation", async () => {
  const { call, show, api } = await userChat("dee");
  const { id, text, preview } = await show("Diary", "<p>Dear diary</p>");
  const set = { op: "set", scope: "personal", key: "entry", value: "A secret" };
  await call("widget_storage", { id, call: set });
  expect(text).toContain(preview);
  expect(await (await service.fetch(preview)).text()).toContain("Dear diary");
  expect((await api.json("GET", "/v1/shares")).shares).toEqual([]);
  expect(await (await api.send("GET", "/v1/export")).text()).toContain("A secret");

  const stranger = await userChat("eve");
  const input = { id, call: set, edits: change("Dear", "My"), title: "Diary", widget_code: "<p>" };
  for (const tool of [
    "show_widget",
    "edit_widget",
    "share_widget",
    "read_widget",
    "widget_storage",
  ]) {
    expect((await stranger.call(tool, input)).text).toMatch(
      /no such conversation|No widget has that id/,
    );
  }
  await api.send("DELETE", `/v1/conversations/${id}`);
  expect((await service.fetch(preview)).status).toBe(404);
});

test("the user can go on with a widget in the app, and our model is told where it came from", async () => {
  const { show, api } = await userChat("fay");
  const { id } = await show("Clock", "<p>Noon</p>");
  await (await api.send("POST", `/v1/conversations/${id}/turns`, { text: "Change it" })).text();
  expect(JSON.stringify(service.model.requests[0].messages)).toContain("Another assistant wrote");
});

test("a tenant's policy binds MCP too", async () => {
  const tenant = await createTenant(service);
  await tenant.settings({ sharing: false, mode: "components" });
  const { client, show } = await chatOf(tenant.apiKey);
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain("share_widget");
  expect((await show("No", "<p>No</p>")).text).toBe("Widgets are turned off here.");
  const fromPage = await tenant.admin.send("POST", "/mcp", {}, { Origin: "https://other.example" });
  expect(fromPage.status).toBe(403);
});
