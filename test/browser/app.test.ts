// The app around the chat: its list of conversations, its welcome, its theme and its script.
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fromRoot } from "../../scripts/root.ts";
import { text } from "../../scripts/scripted-model/reply.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { apiOf } from "../support/api.ts";
import { useChatPage } from "./chat/chat-page.ts";

const chat = useChatPage();

test("conversations are listed in pages, renamed and deleted", async () => {
  const { page, service, model } = chat;
  await chat.ask("The oldest question", [text("Yes.")]);
  const address = page.url();
  const addConversation = async (_, n) => {
    model.enqueue([text("Yes.")]);
    await (await apiOf(service).create()).ask(`Question ${n}`);
  };
  await Promise.all(Array.from({ length: LIMITS.conversationsPerPage }, addConversation));

  await page.reload();
  await chat.button("Show older").waitFor();
  await chat.button("Skip the sidebar").press("Enter");
  await page.keyboard.press("Tab");
  await page.locator("main :focus").waitFor();

  await chat.button("Show older").click();
  const row = page.getByRole("listitem").filter({ has: page.locator("[aria-current=page]") });
  await row.getByRole("link", { name: "The oldest question" }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Title" }).fill("<i>Renamed</i>");
  await page.keyboard.press("Enter");
  await expect.poll(() => page.title()).toBe("<i>Renamed</i> · Vitrine");

  await page.getByRole("link", { name: "Question 0" }).focus();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).press("Enter");
  await page.locator(".conversations:focus").waitFor();

  await row.hover();
  await row.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await page.getByText("What would you like to see?").waitFor();
  expect(await page.getByText("Renamed").count()).toBe(0);
  await page.goto(address);
  await page.getByText("This conversation is not here").waitFor();
});

test("on a phone the list is a drawer, from which a conversation is renamed and left", async () => {
  const { page } = chat;
  await page.setViewportSize({ width: 360, height: 700 });
  await chat.ask("On the move", [text("Yes.")]);
  await chat.button("Conversations").click();
  const row = page.getByRole("listitem").filter({ has: page.locator("[aria-current=page]") });
  await row.hover();
  await row.getByRole("button", { name: "Rename" }).click();
  await page.getByRole("textbox", { name: "Title" }).fill("At rest");
  await chat.button("Save").click();
  await page.getByRole("link", { name: "At rest" }).click();
  await page.getByRole("navigation").waitFor({ state: "hidden" });
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe("At rest");
});

test("a suggestion whose file cannot be fetched says so, and sends nothing", async () => {
  await chat.page.route("**/samples/*", (route) => route.fulfill({ status: 502, body: "Down" }));
  await chat.button("Analyse a sample file of orders").click();
  await chat.page.getByRole("alert").getByText("could not be reached").waitFor();
  expect(await chat.page.locator(".file, .bubble").count()).toBe(0);
});

test("on a small phone, the welcome is read from the top", async () => {
  await chat.page.setViewportSize({ width: 360, height: 500 });
  await chat.page.reload();
  await chat.page.getByText("Replies are scripted.").waitFor();
  await chat.painted();
  expect(await chat.distanceFromEnd()).toBeGreaterThan(0);
});

test("the theme follows the system until one is chosen, and the choice is remembered", async () => {
  const scheme = () => chat.page.evaluate(() => getComputedStyle(document.body).colorScheme);
  await chat.page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(scheme).toBe("dark");
  await chat.page.getByRole("radio", { name: "Light" }).check();
  await chat.page.reload();
  await expect.poll(scheme).toBe("light");
});

test("the app loads at most 80 KB of gzipped script", async () => {
  await chat.composer().waitFor();
  const loaded = await chat.page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  const gzippedSize = async (url) => gzipSync(await (await chat.service.fetch(url)).text()).length;
  const sizes = await Promise.all(loaded.filter((url) => url.endsWith(".js")).map(gzippedSize));
  expect(sizes).not.toEqual([]);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(80_000);
});

test("the app's script has the views and no schema", async () => {
  const { sources } = JSON.parse(await readFile(fromRoot("public/build/main.js.map"), "utf8"));
  expect(sources.join()).toContain("catalog/bar-chart.ts");
  expect(sources.join()).not.toContain("node_modules/zod");
});
