import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { afterEach, expect, test } from "vitest";
import { showWidget } from "../../scripts/scripted-model/reply.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { expectAccessible } from "../support/accessibility.ts";
import { apiOf } from "../support/api.ts";
import { bars, heading } from "../support/blocks.ts";
import { widgetOf } from "../support/links.ts";
import { useChatPage } from "./chat/chat-page.ts";

const chat = useChatPage();
const api = apiOf(chat.service);
const phones = [];
afterEach(() => Promise.all(phones.splice(0).map((context) => context.close())));

const dialog = (page = chat.page) => page.getByRole("dialog");
const frameOf = (page) =>
  page.locator("#stage iframe").contentFrame().locator("iframe").last().contentFrame();
const votesIn = (frame) => () => frame.locator("#choices b").allInnerTexts();
const isGone = (page) => page.getByRole("heading", { name: "no longer available" }).waitFor();
const linkTo = async (code) => (await widgetOf(chat.service, api, code)).share();

/** A phone with no cookie and nothing stored. `requests` are those that it makes of the app. */
async function visit(url, prepare?) {
  const viewport = { width: 360, height: 640 };
  const context = await chat.page.context().browser().newContext({ viewport });
  phones.push(context);
  const page = await context.newPage();
  const requests = [];
  const note = (url) => url.includes("//localhost") && requests.push(new URL(url).pathname);
  page.on("request", (request) => note(request.url()));
  page.on("websocket", (socket) => note(socket.url()));
  await prepare?.(page);
  await page.goto(url);
  return { page, requests, widget: frameOf(page) };
}

async function share(button = "Share") {
  // An earlier version's card has the button too, until it has folded.
  await chat.button(button).last().press("Enter");
  return dialog().getByLabel("Link", { exact: true }).inputValue();
}

test("an owner shares a poll, two phones vote and see it live, and revoking ends it", async () => {
  await chat.send("Make a poll for my class");
  await chat.turnEnds(1);
  await chat.inWidget("[value=Mars]").press("Enter");
  await expect.poll(() => chat.inWidget("#note").innerText()).toBe("1 vote");
  const url = await share();
  expect(await dialog().locator("input:focus").inputValue()).toBe(url);
  await expectAccessible(chat.page);
  const [ada, bob] = [await visit(url), await visit(url)];
  const vote = async ({ widget }, name) => {
    await expect
      .poll(() => widget.locator(`[value=${name}]`).evaluate((b) => !!b.onclick))
      .toBe(true);
    await widget.locator(`[value=${name}]`).click();
  };

  await vote(ada, "Venus");
  await expect.poll(votesIn(bob.widget)).toEqual(["0", "1", "0", "0"]);
  await vote(bob, "Mars");
  await vote(ada, "Mercury");
  for (const { widget } of [ada, bob])
    await expect.poll(votesIn(widget)).toEqual(["1", "0", "1", "0"]);
  // The owner's card counts the owner's own vote too.
  const onCard = () => chat.inWidget("#choices b").allInnerTexts();
  await expect.poll(onCard).toEqual(["1", "0", "2", "0"]);
  await chat.page.reload();
  await expect.poll(onCard).toEqual(["1", "0", "2", "0"]);
  await share();
  await ada.page.reload();
  await ada.widget.locator("[value=Mercury][aria-pressed=true]").waitFor();
  await expectAccessible(ada.page);

  const download = chat.page.waitForEvent("download");
  await chat.button("Download results").click();
  expect(await readFile(await (await download).path(), "utf8")).toContain(
    "Closest planet,Mercury,1",
  );
  await dialog().getByLabel("Freeze").click();
  await bob.page.getByText("takes no more answers").waitFor();
  await chat.button("Reset…").click();
  await chat.button("Reset").press("Enter");
  await chat.page.locator("dialog:focus").waitFor();
  await bob.widget.getByText("No votes yet").waitFor();
  await expect.poll(onCard).toEqual(["0", "0", "1", "0"]);

  await chat.button("Revoke…").click();
  await chat.button("Revoke").click();
  await Promise.all([isGone(ada.page), isGone(bob.page)]);
  expect(await ada.page.locator("iframe").count()).toBe(0);
  await expect.poll(async () => (await bob.page.reload()).status()).toBe(404);
});

test("a widget that stores nothing asks for no state, and its page has under 15 KB of script", async () => {
  const { url } = await linkTo(`<input name="n" value="2"><p id="out"></p>
    <script>vitrine.inputs(({ n }) => out.textContent = "Twice is " + 2 * n)</script>`);
  const { page, widget, requests } = await visit(url);
  await widget.getByText("Twice is 4").waitFor();

  const scripts = requests.filter((path) => path.endsWith(".js"));
  expect(requests.filter((path) => /storage|changes/.test(path))).toEqual([]);
  expect(scripts).toHaveLength(1);
  expect(gzipSync(await (await chat.service.fetch(scripts[0])).text()).length).toBeLessThan(15_000);

  const saved = page.waitForResponse(/storage$/);
  await widget.locator("input").fill("5");
  await saved;
  await page.reload();
  await widget.getByText("Twice is 10").waitFor();
});

test("an open page with no socket closes by itself once its link is revoked", async () => {
  const { id, url } = await linkTo("<p>Figures</p>");
  const { page, widget } = await visit(url, (page) => page.clock.install());
  await widget.getByText("Figures").waitFor();
  await api.send("DELETE", `/v1/shares/${id}`);
  await expect.poll(async () => (await chat.service.fetch(url)).status).toBe(404);

  await page.clock.fastForward(LIMITS.linkCheckMs);
  await isGone(page);
});

test("a phone whose socket died silently catches up when it wakes", async () => {
  const { url } =
    await linkTo(`<p id="out">Waiting</p><button onclick="storage.set('slide', 2, true)">Next</button>
    <script>vitrine.watch(async () => out.textContent = "Slide " + (await storage.get("slide", true).catch(() => ({ value: 1 }))).value)</script>`);
  let sockets = 0;
  // The first socket stays open and carries nothing, as after a screen lock.
  const sleeper = await visit(url, (page) =>
    page.routeWebSocket(/changes$/, (socket) => sockets++ > 0 && socket.connectToServer()),
  );
  await sleeper.widget.getByText("Slide 1").waitFor();
  const speaker = await visit(url);
  await speaker.widget.getByText("Slide 1").waitFor();
  await speaker.widget.getByRole("button").click();
  await speaker.widget.getByText("Slide 2").waitFor();

  await sleeper.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await sleeper.widget.getByText("Slide 2").waitFor();
});

test("a prompt in a link calls no model, and becomes a draft beside the viewer's own copy", async () => {
  const { url } = await linkTo(
    `<button ask="Why is that?">Ask</button><script>document.body.append("Ready")</script>`,
  );
  const asked = chat.model.requests.length;
  const { page, widget } = await visit(url);
  await widget.getByText("Ready").waitFor();
  await widget.getByRole("button").click();
  await chat.button("Make my copy", page).click();

  await chat.inWidget("button", -1, page).waitFor();
  expect(await chat.composer(page).inputValue()).toBe("Why is that?");
  expect(chat.model.requests).toHaveLength(asked);
});

test("the embed snippet works on another site, and the dialog updates the link to a new version", async () => {
  const counter = (name) => `<p id="out"></p><script>localStorage.n = +(localStorage.n ?? 0) + 1;
    out.textContent = "${name} " + localStorage.n</script>`;
  await chat.ask("One", [showWidget("Counter", counter("Old"))]);
  const url = await share();
  await chat.button("Done").click();
  await chat.ask("Two", [showWidget("Counter", counter("New"))]);
  expect(await share()).toBe(url);
  await chat.button("Update to version 2").click();
  await chat.button("Update to version 2").waitFor({ state: "detached" });

  const body = await dialog().getByLabel("Embed", { exact: true }).inputValue();
  const site = url.replace("localhost", "127.0.0.1").replace(/\/s\/.*/, "/health");
  const { page } = await visit(site);
  await page.setContent(body);
  await frameOf(page.locator("iframe").contentFrame()).getByText("New 1").waitFor();
});

test("a share dialog whose script has gone says to reload", async () => {
  await chat.ask("Rent?", [heading("Winter rent")]);
  await chat.page.route("**/build/**/*.js", (route) => route.fulfill({ status: 404 }));
  await chat.button("Share answer").click();
  await dialog().getByRole("alert").getByText("Reload the page").waitFor();
});

test("the owner's list of links takes the focus, and keeps it when one is revoked", async () => {
  await chat.ask("Costs?", [heading("Autumn costs")]);
  await share("Share answer");
  await chat.button("Done").click();
  await chat.button("Account: Local user").press("Enter");
  await chat.page.getByRole("link", { name: "My links" }).press("Enter");
  await chat.page.locator(".console:focus").waitFor();
  for (const name of ["Manage Autumn costs", "Revoke…", "Revoke"]) {
    await chat.button(name).press("Enter");
  }
  await chat.button("Manage Autumn costs").waitFor({ state: "detached" });
  await chat.page.locator(".console:focus").waitFor();
});

test("an answer made of blocks is shared, found in the owner's list, and taken down in the console", async () => {
  await chat.ask("Sales?", [heading("Spring sales"), bars(["Mar", "Apr"], [4, 7])]);
  const { page } = await visit(await share("Share answer"), (page) => page.clock.install());
  await page.getByRole("heading", { name: "Spring sales", level: 2 }).waitFor();
  await expectAccessible(page);

  await chat.page.goto(`${chat.service.url}/links`);
  await chat.button("Manage Spring sales").click();
  const expiry = dialog().getByLabel("Expires");
  for (const chosen of ["In 30 days", "In a week"]) {
    await expiry.press("ArrowUp");
    await expect.poll(() => expiry.textContent()).not.toContain(chosen);
  }
  const [{ expiresAt }] = (await api.json("GET", "/v1/shares")).shares;
  expect((expiresAt - Date.now()) / 86_400_000).toBeCloseTo(7);

  const reported = await linkTo("<p>Spam</p>");
  await chat.page.goto(`${chat.service.url}/operator`);
  await chat.button("Take down a link").click();
  await dialog().getByLabel("Its URL").fill(`${reported.url}/embed`);
  await chat.button("Take down for good").click();
  await expect.poll(async () => (await chat.service.fetch(reported.url)).status).toBe(404);

  await chat.page.goto(`${chat.service.url}/console/links`);
  await chat.button("Take down Spring sales").click();
  await chat.button("Take down for good").click();
  await expect.poll(async () => (await chat.service.fetch(page.url())).status).toBe(404);
  await page.clock.fastForward(LIMITS.linkCheckMs);
  await isGone(page);
  expect(await page.getByText("Spring sales").count()).toBe(0);
});
