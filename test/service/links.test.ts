import { beforeAll, describe, expect, test } from "vitest";
import { showWidget, text } from "../../scripts/scripted-model/reply.ts";
import { apiOf, useService } from "../support/api.ts";
import { bars, button, heading } from "../support/blocks.ts";
import { viewerOf, widgetOf } from "../support/links.ts";
import { ADMIN_TOKEN, createTenant, operatorOf } from "../support/tenants.ts";

const service = useService({ vars: { ADMIN_TOKEN } });

const status = async (url) => (await service.fetch(url)).status;
const body = async (url) => (await service.fetch(url)).text();
const documentUrl = async (link) => JSON.parse(await body(`${link.url}/widget`)).url;

/** One at a time, since turns that ran together would take each other's scripted replies. */
async function setUp(code?, title?) {
  const tenant = await createTenant(service, { name: "Northwind" });
  const owner = await tenant.user("ada@example.com");
  return { tenant, owner, ...(await widgetOf(service, owner, code, title)) };
}

test("a link shows its version until it is updated, and nothing else of its owner's", async () => {
  const { tenant, owner, conversation, request, storage, share } = await setUp("<p>First</p>");
  await storage({ op: "set", scope: "shared", key: "note", value: "the-secret" });
  const link = await share();
  service.model.enqueue([text("the-secret"), showWidget("Poll", "<p>Second</p>")]);
  await conversation.ask("the-secret");

  const urls = [link.url, `${link.url}/embed`, `${link.url}/widget`, await documentUrl(link)];
  const responses = await Promise.all(urls.map((url) => service.fetch(url)));
  const seen = await Promise.all(
    responses.map(async (response) => `${[...response.headers]} ${await response.text()}`),
  );
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  expect(seen.at(-1)).toContain("First");
  const hidden = [
    "the-secret",
    "Second",
    "ada@",
    "Northwind",
    tenant.id,
    ...Object.values(request),
  ];
  for (const word of hidden) expect(`${urls} ${seen}`).not.toContain(word);
  expect(await viewerOf(service, link).get("note", "shared")).toBeUndefined();

  await owner.send("PATCH", `/v1/shares/${link.id}`, { version: 2 });
  await expect.poll(async () => body(await documentUrl(link))).toContain("Second");
  expect(await viewerOf(service, link).get("note", "shared")).toBeUndefined();
});

test("the page has its title as text, asks not to be indexed, and only its embed can be framed", async () => {
  const link = await (await setUp(undefined, `<b>"Q&A"</b>`)).share();
  const [page, embed] = await Promise.all(
    [link.url, `${link.url}/embed/`].map((url) => service.fetch(url)),
  );
  const html = await page.text();

  expect(html).toContain(
    '<meta property="og:title" content="&lt;b&gt;&quot;Q&amp;A&quot;&lt;/b&gt;">',
  );
  expect(html).not.toContain("<b>");
  expect(html).toContain("User-generated content");
  expect(page.headers.get("X-Robots-Tag")).toContain("noindex");
  expect(page.headers.get("Content-Security-Policy")).toContain("frame-ancestors 'none'");
  expect(embed.headers.get("Content-Security-Policy")).toContain("frame-ancestors *");
});

test("a link to an answer shows its blocks, with no prose, button or question", async () => {
  const { owner, tenant } = await setUp();
  const conversation = await owner.create();
  service.model.enqueue([text("an aside"), heading("Sales"), bars(["Jan"], [4]), button("Redo")]);
  await conversation.ask("a private question");
  const link = await owner.json("POST", "/v1/shares", { conversation: conversation.id, turn: 1 });

  const html = await body(link.url);
  expect(html).toContain("<title>Sales</title>");
  expect(html).toContain('data-component="bar_chart"');
  expect(html).not.toMatch(/an aside|private question|Redo/);
  expect(html.match(/<script.*?>/g)).toEqual([
    '<script type="module" src="/build/share-blocks.js">',
  ]);
  expect(await status(`${link.url}/widget`)).toBe(404);

  const [, { id }] = (await conversation.read()).turns[0].parts;
  service.model.enqueue([heading("Revenue", id)]);
  await conversation.ask("Rename it");
  await owner.send("PATCH", `/v1/shares/${link.id}`, { refresh: true });
  await expect.poll(() => body(link.url)).toMatch(/<title>Revenue<.*<h2>Revenue</s);
  const { shares } = await tenant.admin.json("GET", "/v1/tenant/shares");
  expect(shares).toMatchObject([{ title: "Revenue" }]);
});

describe("a link, its document, its state and its sockets are gone", () => {
  const ways = {
    "when it is revoked": ({ owner }, { id }) => owner.send("DELETE", `/v1/shares/${id}`),
    "with its conversation": ({ owner, conversation }) => owner.send("DELETE", conversation.path),
    "with its user": ({ tenant }) =>
      tenant.admin.send("DELETE", "/v1/tenant/members/ada@example.com"),
    "with its tenant": ({ tenant }) =>
      operatorOf(service).send("DELETE", `/v1/admin/tenants/${tenant.id}`),
    "when an admin takes it down": ({ tenant }, { id }) =>
      tenant.admin.send("DELETE", `/v1/tenant/shares/${id}`),
    "when the operator does": (_, { id }) =>
      operatorOf(service).send("DELETE", `/v1/admin/shares/${id}`),
  };
  const madeFor = {};
  beforeAll(async () => {
    for (const way of Object.keys(ways)) madeFor[way] = await setUp();
  });
  test.concurrent.for(Object.entries(ways))("%s", async ([way, end], { expect }) => {
    const made = madeFor[way];
    const link = await made.share();
    const viewer = viewerOf(service, link);
    const heard = await viewer.listen();
    const document = await documentUrl(link);
    expect(await status(document)).toBe(200);

    expect((await end(made, link)).ok).toBe(true);

    expect((await viewer.vote("soup")).error.code).toBe("not_found");
    await expect.poll(() => heard.farewell).toBe("gone");
    await expect.poll(() => status(document)).toBe(404);
    await expect.poll(() => body(link.url)).toBe(await body("/s/unknown"));
  });
});

test("a link that is revoked from the list stays dead when the widget is shared again", async () => {
  const { tenant, owner, share } = await setUp();
  await share();
  const [lost] = (await owner.json("GET", "/v1/shares")).shares;
  expect((await owner.json("GET", "/v1/export")).links).toEqual([lost]);
  await owner.send("DELETE", `/v1/shares/${lost.id}`);
  const again = await share();

  expect([await status(lost.url), await status(again.url)]).toEqual([404, 200]);
  expect((await owner.send("PATCH", `/v1/shares/${lost.id}`, { version: 1 })).status).toBe(404);
  expect((await tenant.admin.json("GET", "/v1/tenant/shares")).shares).toMatchObject([
    { id: again.id, user: "ada@example.com" },
  ]);
  const { entries } = await tenant.admin.json("GET", "/v1/tenant/audit");
  expect(entries.slice(0, 2).map(({ action }) => action)).toEqual(["link.created", "link.revoked"]);
});

test("nobody else can share, change, read the results of or revoke what is the owner's", async () => {
  const { tenant, request, share } = await setUp();
  const link = await share();
  const path = `/v1/shares/${link.id}`;
  const stranger = (await createTenant(service)).admin;
  for (const other of [await tenant.user("bob"), stranger]) {
    await other.create();
    const answers = await Promise.all([
      other.send("POST", "/v1/shares", request),
      other.send("PATCH", path, { frozen: true }),
      other.send("GET", `${path}/results`),
      other.send("DELETE", `${path}/results`),
      other.send("DELETE", path),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([404, 404, 404, 404, 404]);
  }
  expect((await stranger.send("DELETE", `/v1/tenant/shares/${link.id}`)).status).toBe(404);
  expect(await status(link.url)).toBe(200);
});

test("an expired link closes its sockets, and comes back with its results when extended", async () => {
  const { owner, share } = await setUp();
  const link = await share();
  const viewer = viewerOf(service, link);
  await viewer.vote("soup");
  const heard = await viewer.listen();
  const expire = (expiresAt) => owner.send("PATCH", `/v1/shares/${link.id}`, { expiresAt });

  expect((await expire(Date.now() - 1)).status).toBe(400);
  await expect.poll(async () => (await expire(Date.now() + 1000)).status).toBe(200);
  await expect.poll(() => heard.farewell).toBe("gone");
  await expect.poll(() => status(link.url)).toBe(404);

  await expire(null);
  await expect.poll(async () => (await viewer.tally())?.totals).toEqual({ soup: 1 });
});

test("a tenant's links close while it is suspended, forbids sharing or forbids widgets", async () => {
  const suspend = ({ id }, suspended) =>
    operatorOf(service).send("PATCH", `/v1/admin/tenants/${id}`, { suspended });
  const switches = [
    suspend,
    (tenant, closed) => tenant.settings({ sharing: !closed }),
    (tenant, closed) => tenant.settings({ mode: closed ? "components" : null }),
  ];
  const cases = [];
  for (const close of switches) cases.push({ close, ...(await setUp()) });
  await Promise.all(
    cases.map(async ({ close, tenant, share }) => {
      const link = await share();
      await close(tenant, true);
      expect(await status(link.url)).toBe(404);
      expect((await share()).error.code).toMatch(/forbidden|suspended/);
      await close(tenant, false);
      await expect.poll(() => status(link.url)).toBe(200);
    }),
  );
});

test("a remix copies the code, without state, into a conversation whose model hears of it", async () => {
  const { storage, share } = await setUp("<p>Original</p>");
  await storage({ op: "set", scope: "personal", key: "note", value: "mine" });
  const path = `/v1/shares/${(await share({ includeState: true })).id}/remix`;
  expect((await apiOf(service).send("POST", path)).status).toBe(401);

  const other = await (await createTenant(service)).user("bob");
  const at = `/v1/conversations/${(await other.json("POST", path)).id}`;
  const { title, turns, eventId } = await other.json("GET", at);
  const [{ widget, url }] = turns[0].parts;
  expect([title, eventId]).toEqual(["Poll", "turn.1"]);
  expect(await body(url)).toContain("Original");
  expect((await other.send("GET", `${at}/widgets/${widget}/storage/note`)).status).toBe(404);

  await (await other.send("POST", `${at}/turns`, { text: "Make it blue" })).text();
  expect(JSON.stringify(service.model.requests.at(-1).messages)).toMatch(
    /public link.*Make it blue/,
  );
});
