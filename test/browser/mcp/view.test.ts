import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { connectMcp } from "../../../scripts/mcp-host/client.ts";
import { openMcpHost } from "../../../scripts/mcp-host/open.ts";
import { useService } from "../../support/api.ts";
import { openBrowser, widgetFrame } from "../../support/browser.ts";

const service = useService();
const open = { browser: undefined, client: undefined, page: undefined };

beforeAll(async () => {
  open.browser = await openBrowser();
  open.client = await connectMcp(service.url);
});
afterEach(() => open.page.close());
afterAll(() => Promise.all([open.browser.close(), open.client.close()]));

async function openView(tool) {
  await open.page?.close();
  open.page = await open.browser.newPage();
  await openMcpHost(open.page, open.client, tool);
}

const host = (method, params) =>
  open.page.evaluate(([method, params]) => bridge[method](params), [method, params]);
const preview = (widget_code) => host("sendToolInputPartial", { arguments: { widget_code } });
const inWidget = (selector) => widgetFrame(open.page).locator(selector);
const shows = (selector, text) => expect.poll(() => inWidget(selector).textContent()).toBe(text);
const heard = () => open.page.evaluate(() => window.heard);
const height = async () => (await open.page.locator("iframe").boundingBox()).height;

async function call(name, input) {
  await host("sendToolInput", { arguments: input });
  const result = await open.client.callTool({ name, arguments: input });
  await host("sendToolResult", result);
  return result.structuredContent;
}

const COUNTER = [
  `<h2 id="head">Counter</h2><p>So far: <b id="out">…</b></p>`,
  `<v-chart type="bar">Day|Visits\nMon|3\nTue|5</v-chart><button id="add">Add</button>
  <button id="why" ask="Why?">Why</button> <a id="more" href="https://example.com/">More</a>
  <script src="https://cdn.jsdelivr.net/npm/d3@7"></script><script>
  const read = () => storage.get("n").then(({ value }) => value, () => 0);
  const draw = async () => d3.select("#out").text(await read());
  add.onclick = async () => storage.set("n", (await read()) + 1).then(draw);
  draw();</script>`,
];

test("a widget grows from partial input, then works, and keeps its storage through an edit", async () => {
  await openView("show_widget");
  const code = COUNTER.join("");
  await preview(COUNTER[0]);
  await shows("#head", "Counter");
  await inWidget("#head").evaluate((head) => Object.assign(head, { original: true }));
  await expect.poll(height).toBeGreaterThan(50);
  const before = await height();

  await preview(`${COUNTER[0]}\\`);
  await preview(code);
  await inWidget("v-chart svg").waitFor();
  await expect.poll(height).toBeGreaterThan(before + 150);
  expect(await inWidget("#out").textContent()).toBe("…");

  const { id } = await call("show_widget", { title: "Counter", widget_code: code });
  await shows("#out", "0");
  expect(await inWidget("#head").evaluate((head) => head.original)).toBe(true);
  await inWidget("#add").click();
  await shows("#out", "1");

  await openView("edit_widget");
  await call("edit_widget", { id, edits: [{ old: ">Counter<", new: ">Tally<" }] });
  await shows("#head", "Tally");
  await shows("#out", "1");
});

test("the view takes the host's theme, and hands it prompts and links", async () => {
  await openView("show_widget");
  await call("show_widget", { title: "Counter", widget_code: COUNTER.join("") });
  await shows("#out", "0");
  const variables = { "--color-text-primary": "rgb(250, 240, 230)" };
  await host("setHostContext", { theme: "dark", styles: { variables } });
  const look = (head) => [getComputedStyle(head).color, getComputedStyle(head).colorScheme];
  await expect.poll(() => inWidget("#head").evaluate(look)).toEqual(["rgb(250, 240, 230)", "dark"]);

  await inWidget("#why").click();
  const message = { role: "user", content: [{ type: "text", text: "Why?" }] };
  await expect.poll(heard).toEqual([message]);
  await inWidget("#more").click();
  await expect.poll(heard).toEqual([message, { url: "https://example.com/" }]);
});

test("a wrong preview gives way to the real code, whose errors reach the model", async () => {
  await openView("show_widget");
  await preview("<p id=out>Wrong</p>");
  await shows("#out", "Wrong");
  await call("show_widget", {
    title: "A",
    widget_code: "<p id=out>Right</p><script>nope()</script>",
  });
  await shows("#out", "Right");
  await expect.poll(async () => JSON.stringify(await heard())).toContain("nope is not defined");
});
