import { expect, test } from "vitest";
import { gate, showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { expectAccessible } from "../../support/accessibility.ts";
import { useChatPage } from "./chat-page.ts";

const chat = useChatPage();

const RICH_PROSE = `## Plans

| Plan | Price |
|---|--:|
| Team<br>yearly | 30 |

- [x] See [the docs](https://example.com/docs)

\`\`\`js
const total = price < 3 && "<b>";
\`\`\``;

test("Enter that confirms a composition does not send, and Shift+Enter makes a new line", async () => {
  await chat.composer().fill("にほん");
  for (const composing of [{ isComposing: true }, { keyCode: 229 }]) {
    await chat.composer().dispatchEvent("keydown", { key: "Enter", ...composing });
  }
  await chat.composer().press("Shift+Enter");
  expect(await chat.composer().inputValue()).toBe("にほん\n");
  expect(await chat.page.locator(".bubble").count()).toBe(0);
});

test("prose is literal apart from its Markdown: no markup runs and no image loads", async () => {
  const outside = [];
  chat.page.on("request", (request) => request.url().includes("example.") && outside.push(request));
  const lines = [
    "**$12** or $30 for 2~3 or 6~8 seats, see unit_price",
    `<img src="https://example.com/a" onerror="alert(1)"> ![chart](https://example.com/b.png)`,
    "[click](javascript:alert(1)) R&amp;D &copy; `&amp;` ~~gone~~",
  ];
  await chat.ask("<b>Prices</b>?", [text(lines.join("\n\n"))]);

  const prose = chat.page.locator(".prose");
  expect(await prose.locator("p").allTextContents()).toEqual([
    "$12 or $30 for 2~3 or 6~8 seats, see unit_price",
    `<img src="https://example.com/a" onerror="alert(1)"> chart`,
    "click R&D © &amp; gone",
  ]);
  expect(await prose.locator("strong, del, em").allTextContents()).toEqual(["$12", "gone"]);
  expect(await prose.locator("img, a:not([href^=https])").count()).toBe(0);
  expect(await chat.messages()).toEqual(["<b>Prices</b>?"]);
  expect(outside).toEqual([]);
});

test("code is coloured by its language, and its text stays as it is", async () => {
  const code = `def tag():\n\n    return "<b>"  # bold`;
  await chat.ask("Code?", [text(`~~~py\n${code}\n~~~\n\n~~~unknown\nreturn\n~~~`)]);
  const keywords = () => chat.page.locator("[data-token=keyword]").allTextContents();
  await expect.poll(keywords).toEqual(["def", "return"]);
  expect(await chat.page.locator("pre").allTextContents()).toEqual([code, "return"]);
});

test("tables are drawn, and a code block is copied exactly", async () => {
  await chat.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await chat.ask("Plans?", [text(RICH_PROSE)]);
  expect(await chat.page.getByRole("cell").allInnerTexts()).toEqual(["Team\nyearly", "30"]);
  // "Copied" shows for only a moment, unless the page's clock stands still.
  await chat.page.clock.pauseAt(Date.now() + 60_000);
  await chat.button("Copy code").click();
  await chat.button("Copied").waitFor();
  const copied = await chat.page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toBe('const total = price < 3 && "<b>";');
});

test("the view follows a growing widget, holds still once scrolled up, and returns for a widget's message", async () => {
  const [first, second] = [gate(), gate()];
  const block = (id) => `<div id="${id}" style="height:900px">${id}</div>`;
  const top = `<button onclick="sendPrompt('From the top')">Ask</button>`;
  chat.model.enqueue(
    [showWidget("Tall", top, block("a"), first, block("b"), second, block("c"))],
    [text("The end.")],
    [text("Heard.")],
  );
  const view = chat.page.locator(".transcript");
  const heightPasses = (px) =>
    expect.poll(() => view.evaluate((element) => element.scrollHeight)).toBeGreaterThan(px);
  const scrollTop = () => view.evaluate((element) => element.scrollTop);

  await chat.send("Something tall");
  await heightPasses(900);
  first.open();
  await heightPasses(1800);
  await expect.poll(chat.distanceFromEnd).toBe(0);

  await view.evaluate((element) => element.scrollBy(0, -300));
  await chat.button("Jump to the latest").waitFor();
  const held = await scrollTop();
  second.open();
  await chat.turnEnds(1);
  await heightPasses(2700);
  expect(await scrollTop()).toBe(held);
  await chat.button("Jump to the latest").press("Enter");
  await expect.poll(chat.distanceFromEnd).toBe(0);
  await chat.page.locator("textarea:focus").waitFor();

  await view.evaluate((element) => element.scrollTo(0, 0));
  await chat.painted();
  await chat.inWidget("button").click();
  await chat.turnEnds(2);
  await expect.poll(chat.distanceFromEnd).toBe(0);
});

test("axe finds no violation, and nothing overflows, in either theme on a desktop or a phone", async () => {
  const { page } = chat;
  await page.getByText("Replies are scripted.").waitFor();
  await expectAccessible(page);
  await chat.ask("Plans?", [text(RICH_PROSE), showWidget("Plans", "<p>Team</p>")], [text("Done.")]);
  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 800 });
  await chat.button("Conversations").click();
  await page.getByRole("link", { name: "Plans?" }).first().waitFor();
  await expectAccessible(page);
});
