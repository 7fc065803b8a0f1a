import { expect, test } from "vitest";
import { call, eof, gate, showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { apiOf } from "../../support/api.ts";
import { useChatPage } from "./chat-page.ts";

const chat = useChatPage();
const { shows } = chat;

const done = [text("Done.")];
const edit = (title, old, replacement) =>
  call("edit_widget", { title, edits: [{ old, new: replacement }] });

test("a broken widget is repaired in its own card", async () => {
  const beforeRepair = gate();
  chat.model.enqueue(
    [showWidget("Sum", "<output id=o>?</output><script>o.textContent = totl</script>")],
    [beforeRepair, edit("Sum", "totl", "7")],
    done,
  );
  await chat.send("Add them up");
  await beforeRepair.reached;
  expect(chat.lastSaid()).toContain("totl is not defined");
  await chat.page.getByRole("group", { name: "Sum" }).getByText("Repairing").waitFor();

  beforeRepair.open();
  await chat.turnEnds(1);
  await shows("output").toBe("7");
  expect(await chat.cards()).toEqual(["ready"]);
  expect(await chat.button("Fix this").count()).toBe(0);
});

test("an edit takes over only once it works, and an earlier version can be restored", async () => {
  const { page, model } = chat;
  await chat.ask("Greet", [showWidget("Greeting", "<h2>Hello</h2>")], done);

  const beforeRepair = gate();
  model.enqueue(
    [edit("Greeting", "Hello</h2>", "Bonjour</h2><script>nope()</script>")],
    [beforeRepair, edit("Greeting", "<script>nope()</script>", "<p>Ça va?</p>")],
    done,
  );
  await chat.send("In French");
  await beforeRepair.reached;
  await expect.poll(chat.cards).toEqual(["ready", "building"]);
  await shows("h2", 0).toBe("Hello");

  beforeRepair.open();
  await chat.turnEnds(2);
  await expect.poll(chat.cards).toEqual(["folded", "ready"]);
  await expect.poll(() => page.locator("iframe").count()).toBe(1);
  await shows("p").toBe("Ça va?");

  await chat.button("Previous version").click();
  await chat.button("Previous version").click();
  await shows("h2").toBe("Hello");
  await page.setViewportSize({ width: 320, height: 640 });
  const overflow = (header) => header.scrollWidth - header.clientWidth;
  await expect.poll(() => page.locator(".card-header").evaluate(overflow)).toBe(0);
  await chat.button("Restore").press("Enter");
  await chat.button("Restore").waitFor({ state: "detached" });
  await page.locator(".card:focus").waitFor();

  await page.reload();
  await shows("h2").toBe("Hello");
  await page.getByText("1 of 3").waitFor();
  await chat.ask("Louder", [edit("Greeting", "Hello", "HELLO")], done);
  await shows("h2").toBe("HELLO");
});

test("a card that folds above the reader does not move what they are reading", async () => {
  const long = "A line.\n\n".repeat(60);
  await chat.ask("Tall", [showWidget("Tall", "<p style='height:600px'>old</p>")], done);
  const held = gate();
  chat.model.enqueue([text(long, "Marker\n\n", long), held, edit("Tall", "old", "new")], done);
  await chat.send("Change it");
  await expect.poll(() => chat.page.getByText("A line.").count()).toBe(120);
  const marker = chat.page.getByText("Marker");
  await marker.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await chat.button("Jump to the latest").waitFor();
  const { y } = await marker.boundingBox();

  held.open();
  await expect.poll(chat.cards).toEqual(["folded", "ready"]);
  expect(Math.abs((await marker.boundingBox()).y - y)).toBeLessThan(1);
});

test("an error that comes later offers a fix, which gives it to the model", async () => {
  await chat.ask("A button", [showWidget("Button", "<button onclick='boom()'>Go</button>")], done);
  await chat.inWidget("button").click();
  chat.model.enqueue(done);
  await chat.button("Fix this").click();
  await chat.turnEnds(2);
  expect(chat.lastSaid()).toContain("boom is not defined");
});

test("the card shimmers while only script arrives", async () => {
  const held = gate();
  chat.model.enqueue(
    [showWidget("Clock", "<p>12:00</p><script>let a = 1;", held, "</script>")],
    done,
  );
  await chat.send("A clock");
  await chat.page.locator("[data-shimmer=true]").getByText("Making it interactive").waitFor();
  held.open();
  await chat.turnEnds(1);
  expect(await chat.page.locator("[data-shimmer=true]").count()).toBe(0);
});

test("the side panel, full screen and the source leave the widget running", async () => {
  const { page } = chat;
  const code = "<input aria-label='Note'>";
  await chat.ask("Notes", [showWidget("Notes", code)], done);
  await chat.inWidget("input").fill("still here");
  const box = () => page.getByRole("group", { name: "Notes" }).boundingBox();
  const inline = await box();

  await chat.button("Open in side panel").click();
  const composer = await chat.composer().boundingBox();
  expect((await box()).x).toBeGreaterThan(composer.x + composer.width);
  await chat.button("Download").click();
  await page.getByRole("dialog").press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await chat.button("Close side panel").click();
  await chat.button("Open in side panel").click();
  await page.getByRole("button", { name: "Bring it back here" }).press("Enter");
  await page.locator(".card:not([data-mode]):focus").waitFor();
  await chat.button("Full screen").click();
  await page.locator(".card:fullscreen").waitFor();
  await expect.poll(box).toMatchObject({ x: 0, y: 0, ...page.viewportSize() });
  await chat.button("Exit full screen").click();
  await expect.poll(box).toEqual(inline);

  await chat.button("Show source").click();
  await expect.poll(() => page.locator(".card pre").textContent()).toBe(code);
  await chat.button("Show source").click();
  expect(await chat.inWidget("input").inputValue()).toBe("still here");
});

test("the side panel moves on to a widget's new version, and closes when its card goes", async () => {
  const inPanel = chat.page.locator(".card[data-mode=panel]");
  await chat.ask("Greet", [showWidget("Greeting", "<h2>Hello</h2>")], done);
  await chat.button("Open in side panel").click();
  await chat.ask("In French", [edit("Greeting", "Hello", "Bonjour")], done);
  await inPanel.getByText("2 of 2").waitFor();
  await chat.button("Close side panel").click();

  const held = gate();
  chat.model.enqueue([showWidget("Draft", "<p>Half</p>", held, eof())], done);
  await chat.send("Another");
  await shows("p").toBe("Half");
  await chat.button("Open in side panel").last().press("Enter");
  await inPanel.waitFor();
  held.open();
  await chat.turnEnds(3);
  expect(await chat.page.locator("[data-expanded]").count()).toBe(0);
});

test("after full screen the reader is where they were", async () => {
  const tall = showWidget("Tall", "<p style='height:1200px'>Tall</p>");
  await chat.ask("Tall", [text("A line.\n\n".repeat(30)), tall], done);
  const card = chat.page.getByRole("group", { name: "Tall" });
  await card.evaluate((element) => element.scrollIntoView());
  await chat.button("Jump to the latest").waitFor();
  const before = await card.boundingBox();
  await chat.button("Full screen").press("Enter");
  await chat.page.locator(".card:fullscreen").waitFor();
  await chat.button("Exit full screen").press("Enter");
  await expect.poll(() => card.boundingBox()).toEqual(before);
});

test("a widget's link shows where it leads before it opens", async () => {
  const context = chat.page.context();
  await context.route("https://example.com/**", (route) => route.fulfill({ body: "there" }));
  await chat.ask(
    "Link",
    [showWidget("Link", "<a href='https://example.com/a'>bank.test</a>")],
    done,
  );
  await chat.inWidget("a").click();
  const dialog = chat.page.getByRole("dialog", { name: "Open example.com?" });
  await dialog.getByText("https://example.com/a").waitFor();
  expect(context.pages()).toHaveLength(1);

  const opened = context.waitForEvent("page");
  await dialog.getByRole("link", { name: "Open link" }).click();
  await (await opened).waitForURL("https://example.com/a");
});

test("a widget whose URL has expired is given a new one, unseen", async () => {
  await chat.ask("Old", [showWidget("Old", "<p>Still here</p>")], done);
  await chat.page.route(/conversations\/[^/]+$/, async (route) => {
    const body = await (await route.fetch()).text();
    await route.fulfill({ body: body.replaceAll(/expires=\d+/g, "expires=1") });
  });
  await chat.page.reload();
  await shows("p").toBe("Still here");
  expect(await chat.page.locator(".card .notice").count()).toBe(0);
});

test("nothing shifts when a conversation is reloaded", async () => {
  const { page } = chat;
  const widget = (title) => showWidget(title, `<p>${"Words that wrap. ".repeat(30)}</p>`);
  await chat.ask("Three", [widget("A"), text("Between."), widget("B"), widget("C")], done);
  await page.addInitScript(() => {
    window.shifts = [];
    new PerformanceObserver((list) => shifts.push(...list.getEntries())).observe({
      type: "layout-shift",
      buffered: true,
    });
  });

  // First with the heights that this device remembers, then with only the server's.
  for (const prepare of [() => {}, () => localStorage.clear()]) {
    await page.evaluate(prepare);
    await page.reload();
    for (const index of [0, 1, 2]) await chat.inWidget("p", index).waitFor();
    await page.getByText("Replies are scripted.").waitFor();
    await chat.painted();
    expect(await page.evaluate(() => shifts.map(({ value }) => value))).toEqual([]);
  }
});

test("a conversation of 100 widgets mounts only the frames near the viewport", async () => {
  const { page, service, model } = chat;
  const widget = (n) => showWidget(`Number ${n}`, `<p style="height:300px">${n}</p>`);
  const step = (from) => Array.from({ length: 20 }, (_, n) => widget(from + n));
  model.enqueue(...[0, 20, 40, 60, 80].map(step), done);
  const conversation = await apiOf(service).create();
  await conversation.ask("A hundred");

  await page.goto(`${service.url}/c/${conversation.id}`);
  await shows("p").toBe("99");
  expect(await chat.cards()).toHaveLength(100);
  expect(await page.locator("iframe").count()).toBeLessThan(8);
  await page.locator(".transcript").evaluate((view) => view.scrollTo(0, 0));
  await shows("p", 0).toBe("0");
  expect(await page.locator("iframe").count()).toBeLessThan(16);
});
