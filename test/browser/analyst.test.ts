import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { fromRoot } from "../../scripts/root.ts";
import { call, showWidget, text } from "../../scripts/scripted-model/reply.ts";
import { expectAccessible } from "../support/accessibility.ts";
import { apiOf } from "../support/api.ts";
import { found, said, search, webReply } from "../support/web.ts";
import { csv, useChatPage } from "./chat/chat-page.ts";

const chat = useChatPage();

const [HEADER, ...SAMPLE] = readFileSync(fromRoot("public/samples/orders.csv"), "utf8")
  .trim()
  .split("\n");

/** Worked out in whole numbers, with none of the product's code. */
function totalsOf(lines, region?) {
  const rows = lines.map((line) => line.split(",")).filter((row) => !region || row[2] === region);
  const sum = (term) => rows.reduce((total, row) => total + term(row.slice(5).map(Number)), 0);
  const revenue = sum(
    ([units, price, off]) => units * Math.round(price * 100) * Math.round(100 - off * 100),
  );
  return {
    revenue: Math.round(revenue / 10_000),
    orders: rows.length,
    units: sum(([units]) => units),
  };
}

const totalsIn = (find) => async () => {
  const read = async (id) => Math.round(Number(await find(`#${id}`).getAttribute("value")));
  return {
    revenue: await read("revenue"),
    orders: await read("orders"),
    units: await read("units"),
  };
};

async function showOnSales(code) {
  await chat.pick(
    "Attach files",
    csv(
      "sales.csv",
      "date,region,channel,amount\n2026-01-05,North,Web,10\n2026-02-07,South,Shop,200\n2026-02-09,West,Web,3000",
    ),
  );
  await chat.button("Remove sales.csv").waitFor();
  await chat.ask("Show it", [showWidget("Sales", code)], [text("There.")]);
  expect(JSON.stringify(chat.model.requests.at(-1))).not.toContain("does not run cleanly");
}

const EXAMPLE = /^```html\n(.*?)^```/ms.exec(
  readFileSync(fromRoot("guidelines/queries.md"), "utf8"),
)[1];

test("an analyst goes from a file to a dashboard, refines it, shares it and swaps the file", {
  timeout: 180_000,
}, async () => {
  const totals = totalsIn(chat.inWidget);
  await chat.button("Analyse a sample file of orders").click();
  await chat.turnEnds(1);
  await expect.poll(totals).toEqual(totalsOf(SAMPLE));

  await chat.inWidget("[name=region]").selectOption("West");
  await expect.poll(totals).toEqual(totalsOf(SAMPLE, "West"));
  const edits = [{ old: '"limit":5', new: '"limit":3' }];
  await chat.ask(
    "Only three",
    [call("edit_widget", { title: "Sample orders", edits })],
    [text("Done.")],
  );
  await expect.poll(() => chat.inWidget("#best tbody tr").count()).toBe(3);
  await expect.poll(totals).toEqual(totalsOf(SAMPLE, "West"));
  const requests = chat.model.requests.length;

  await chat.button("Share").last().press("Enter");
  const dialog = chat.page.getByRole("dialog");
  const url = await dialog.getByLabel("Link", { exact: true }).inputValue();
  const reveals = await dialog.getByRole("region", { name: "What viewers can see" }).innerText();
  expect(reveals).toMatch(/total of units.*region and product, with any value/s);
  expect(reveals).not.toContain("order_id");
  await expectAccessible(chat.page);
  await chat.button("Done").click();

  const next = SAMPLE.slice(700, 1500);
  await chat.page.getByRole("button", { name: /^orders.csv/ }).press("Enter");
  await chat.pick("Replace…", csv("next.csv", [HEADER, ...next].join("\n")));
  await expect.poll(totals).toEqual(totalsOf(next, "West"));

  const browser = chat.page.context().browser();
  await using phone = await browser.newContext({
    viewport: { width: 360, height: 1400 },
    colorScheme: "dark",
  });
  const page = await phone.newPage();
  await page.goto(url);
  const stage = () => page.locator("#stage iframe").last().contentFrame();
  const inLink = (selector) => stage().locator("iframe").last().contentFrame().locator(selector);
  await expect.poll(totalsIn(inLink)).toEqual(totalsOf(SAMPLE));
  await inLink("#regions [data-row='1']").click();
  const picked = await inLink("#regions tbody tr").nth(1).locator("> *").first().textContent();
  await expect.poll(totalsIn(inLink)).toEqual(totalsOf(SAMPLE, picked));

  await chat.button("Download").press("Enter");
  const download = chat.page.waitForEvent("download");
  await chat.button("Download HTML").click();
  const file = join(chat.service.stateDir, "orders.html");
  await (await download).saveAs(file);
  await page.goto(pathToFileURL(file).href);
  const inFile = (selector) => stage().locator(selector);
  await expect.poll(totalsIn(inFile)).toEqual(totalsOf(next));
  await inFile("[name=region]").selectOption("West");
  expect(await inFile("[role=alert]").innerText()).toContain("needs the server");
  expect((await totalsIn(inFile)()).revenue).toBe(0);
  expect(chat.model.requests).toHaveLength(requests);
});

test("the guidelines' example works, and a late answer never takes the place of a newer one", async () => {
  const script = `<output></output><script>vitrine.inputs(async ({ region }) => {
    document.querySelector("output").value = (await vitrine.query("totals", { region })).rows[0].Revenue;
  })</script>`;
  await showOnSales(EXAMPLE + script);
  const shown = async () => [
    await chat.inWidget("v-metric strong").innerText(),
    await chat.inWidget("output").innerText(),
  ];
  await expect.poll(shown).toEqual(["$3,210", "3210"]);

  const late = [];
  await chat.page.route("**/queries?*", (route) =>
    route.request().postData().includes("North") ? late.push(route) : route.continue(),
  );
  await chat.inWidget("select").selectOption("North");
  await expect.poll(() => late.length).toBe(3);
  const newer = chat.page.waitForResponse((answer) =>
    answer.request().postData()?.includes("South"),
  );
  await chat.inWidget("select").selectOption("South");
  await newer;
  for (const route of late) await route.continue();
  await expect.poll(shown).toEqual(["$200", "200"]);
});

test("a menu's choices are fetched while it has the focus, and forgotten when it leaves", async () => {
  const spoiler = `<script>vitrine.follow("totals", ({ rows }) => rows.pop())</script>`;
  await showOnSales(EXAMPLE + spoiler);
  const shown = () => chat.inWidget("v-metric strong").innerText();
  await expect.poll(shown).toBe("$3,210");
  const asked = [];
  chat.page.on("request", (request) => {
    if (request.url().includes("/queries")) asked.push(request.postDataJSON().params.region);
  });

  const menu = chat.inWidget("select");
  await menu.press("Shift");
  await expect.poll(() => asked).toEqual(["North", "North", "South", "South", "West", "West"]);
  await menu.press("ArrowDown");
  await expect.poll(shown).toBe("$10");
  await menu.press("ArrowDown");
  await expect.poll(shown).toBe("$200");
  expect(asked).toHaveLength(6);

  await menu.blur();
  await menu.selectOption("West");
  await expect.poll(shown).toBe("$3,000");
  await expect.poll(() => asked.slice(6)).toEqual(["West", "West"]);
});

test("sources are links that show where they lead, and their titles stay text", async () => {
  await apiOf(chat.service).send("PATCH", "/v1/tenant/settings", { web: true });
  const page = { url: "https://example.org/tides", title: "<img src=x> Tides" };
  await chat.ask("When?", webReply([search("s1", "tides"), found("s1", page), said("At noon.")]));
  await chat.page.reload();
  await chat.page.getByText("1 source").click();
  expect(await chat.page.getByRole("link", { name: page.title }).getAttribute("href")).toBe(
    page.url,
  );
  expect(await chat.page.locator(".sources small").innerText()).toBe("example.org");
  await expectAccessible(chat.page);
});
