import { expect, test } from "vitest";
import { showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { viewerOf } from "../../support/links.ts";
import { useSites } from "./site.ts";

const { service, openSite } = useSites();

const HOSTILE = `
  *, ::before, ::after {
    color: red !important; font: italic 900 30px/3 cursive !important; letter-spacing: 4px !important;
    text-transform: uppercase !important; text-align: right !important; white-space: pre !important;
    --color-bg: lime !important; --color-text: red !important; --icon: 90px !important; --brand: red !important;
  }
  html { font-size: 40px }
  h1 { display: none }
  div, p, button, textarea, iframe, svg, .chat, .card { display: none !important }`;

async function openChat() {
  const site = await openSite("html");
  await site.page.goto(site.origin);
  await site.composer.waitFor();
  return { ...site, chat: site.page.locator("vitrine-chat") };
}

const styleOf = (locator, name) =>
  locator.evaluate((element, name) => getComputedStyle(element).getPropertyValue(name), name);

test("a page's styles do not get in, and the chat's do not get out", async () => {
  const { page, chat, send, turnEnds } = await openChat();
  service.model.enqueue([text("Some **prose**."), showWidget("Note", "<p>Note</p>")]);
  await send("Show a note");
  await turnEnds(1);
  const look = () =>
    chat.locator(".bubble, .prose p, .card-title, .icon, textarea").evaluateAll((all) =>
      all.map((element) => {
        const style = getComputedStyle(element);
        const names = [
          "color",
          "font",
          "letterSpacing",
          "textTransform",
          "textAlign",
          "whiteSpace",
          "display",
          "height",
          "backgroundColor",
        ];
        return names.map((name) => style[name]);
      }),
    );
  const before = await look();
  expect(before.length).toBeGreaterThan(4);
  expect(await styleOf(page.locator("h1"), "--color-bg")).toBe("");
  expect(
    await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length),
  ).toBe(1);

  await page.addStyleTag({ content: HOSTILE });
  expect(await look()).toEqual(before);
});

test("it follows the page's scheme and not the device's, and takes brand colours", async () => {
  const { page, chat } = await openChat();
  const view = chat.locator(".chat");
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await styleOf(view, "color-scheme")).toBe("light");
  expect(await styleOf(view, "--brand")).toBe("#0f766e");

  await chat.evaluate((element) => element.setAttribute("brand-dark", "#5eead4"));
  await page.evaluate(() => document.documentElement.style.setProperty("color-scheme", "dark"));
  await expect.poll(() => styleOf(view, "color-scheme")).toBe("dark");
  expect(await styleOf(view, "--brand")).toBe("#5eead4");
  await chat.evaluate((element) => element.setAttribute("theme", "light"));
  expect(await styleOf(view, "color-scheme")).toBe("light");
});

test("the conversation attribute opens one, a move keeps it, and removing it begins another", async () => {
  const { page, chat, send, turnEnds } = await openChat();
  const messages = () => page.locator(".turn .bubble").allInnerTexts();
  await send("First");
  await turnEnds(1);
  const first = await chat.getAttribute("conversation");
  await chat.evaluate((element) => document.body.append(element));
  await expect.poll(messages).toEqual(["First"]);

  await chat.evaluate((element) => {
    element.removeAttribute("conversation");
    element.send("Second");
  });
  await expect.poll(messages).toEqual(["Second"]);
  await turnEnds(1);
  await chat.evaluate((element, id) => element.setAttribute("conversation", id), first);
  await expect.poll(messages).toEqual(["First"]);
});

test("the owner's poll counts the votes cast through its link, until that is revoked", async () => {
  const { page, send, turnEnds, widgetIn } = await openChat();
  const poll = `<p id="out"></p><script>
    vitrine.tally("lunch", ({ voters }) => (out.textContent = voters + " voted"))</script>`;
  service.model.enqueue([showWidget("Lunch", poll)]);
  await send("Make a poll");
  await turnEnds(1);
  const shown = () => widgetIn("vitrine-chat").locator("#out").textContent();
  const press = (name) => page.getByRole("button", { name, exact: true }).press("Enter");
  await press("Share");
  const url = await page.getByLabel("Link", { exact: true }).inputValue();
  const link = { url, id: url.split("/").at(-1) };

  await viewerOf(service, link).vote("Soup");
  await expect.poll(shown).toBe("1 voted");
  await viewerOf(service, link).vote("Salad");
  await expect.poll(shown).toBe("2 voted");
  await page.locator("vitrine-chat").evaluate(async (chat) => {
    const { conversation, widget } = heard.find(({ name }) => name === "widget").detail;
    const alone = Object.assign(document.createElement("vitrine-widget"), { token: chat.token });
    alone.setAttribute("conversation", conversation);
    alone.setAttribute("widget", widget);
    document.body.append(alone);
  });
  await widgetIn("vitrine-widget").getByText("2 voted").waitFor();
  await press("Revoke…");
  await press("Revoke");
  await expect.poll(shown).toBe("0 voted");
});

test("a link's routes let a listed origin read them, and serve any other without that", async () => {
  const { origin } = await openChat();
  for (const [Origin, allowed] of [
    [origin, origin],
    ["https://unlisted.example", null],
    ["null", null],
  ]) {
    const { status, headers } = await fetch(`${service.url}/s/none/widget`, {
      headers: { Origin },
    });
    expect([status, headers.get("Access-Control-Allow-Origin")]).toEqual([404, allowed]);
  }
});

test("a token set before the script has loaded is used, and typing sets off no shortcut of the page", async () => {
  const { page, origin, composer } = await openSite("html");
  const url = `${service.url}/embed.js`;
  await page.route(url, (route) => route.abort(), { times: 1 });
  await page.goto(origin);
  await page.addScriptTag({ url });
  await page.evaluate(() => {
    document.onkeydown = (event) => event.key !== "/";
  });
  await composer.pressSequentially("a/b");
  expect(await composer.inputValue()).toBe("a/b");
});
