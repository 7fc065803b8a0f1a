import { expect, test } from "vitest";
import { gate, showWidget, silence, text } from "../../../scripts/scripted-model/reply.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { apiOf } from "../../support/api.ts";
import { useChatPage } from "./chat-page.ts";

const chat = useChatPage();

/** Ends the page's open requests, as a network that drops would. */
const dropConnection = () => chat.page.evaluate(() => window.stop());

test("a widget paints as it streams, works, starts a turn, and outlives a reload and a crash", async () => {
  const { page, model, service } = chat;
  const midway = gate();
  model.enqueue(
    [
      text("Here is a counter."),
      showWidget(
        { title: "Counter", loading_messages: ["Sharpening pencils"] },
        "<h2>Visitors</h2>",
        midway,
        `<output>…</output><button id="add">Add</button>
        <button id="why" onclick="sendPrompt('Why so few?')">Why</button>
        <script type="module">
          let count = await storage.get("count").then(({ value }) => +value, () => 0);
          const draw = () => (document.querySelector("output").textContent = count);
          add.onclick = () => storage.set("count", String(++count)).then(draw);
          draw();
        </script>`,
      ),
    ],
    [text("Enjoy.")],
    [text("It is early.")],
  );
  const count = () => chat.inWidget("output").textContent();

  await chat.send("Count visitors");
  await chat.inWidget("h2").waitFor();
  await page.getByText("Sharpening pencils").waitFor();
  expect(model.exchanges.at(-1).state).toBe("streaming");
  expect(await chat.cards()).toEqual(["building"]);

  midway.open();
  await chat.turnEnds(1);
  await expect.poll(count).toBe("0");
  await chat.inWidget("#add").click();
  await expect.poll(count).toBe("1");
  await chat.inWidget("#why").click();
  await chat.turnEnds(2);
  await page.getByText("From the widget “Counter”").waitFor();

  for (const interruption of [async () => {}, () => service.kill().then(service.restart)]) {
    await interruption();
    await page.reload();
    await expect.poll(count).toBe("1");
    expect(await chat.messages()).toEqual(["Count visitors", "Why so few?"]);
    expect(await chat.prose()).toEqual(["Here is a counter.", "Enjoy.", "It is early."]);
  }
});

test("across two dropped connections and in a second tab, everything appears once", async () => {
  const [inText, inWidget] = [gate(), gate()];
  chat.model.enqueue(
    [text("One, ", inText, "two."), showWidget("List", "<p>a</p>", inWidget, "<p>b</p>")],
    [text("Three.")],
  );
  await chat.send("Count");
  await expect.poll(chat.prose).toEqual(["One,"]);
  await dropConnection();
  inText.open();
  await chat.inWidget("p").waitFor();

  const second = await chat.page.context().newPage();
  await second.goto(chat.page.url());
  await chat.inWidget("p", 0, second).waitFor();
  await dropConnection();
  inWidget.open();

  await chat.turnEnds(1, "done", second);
  chat.model.enqueue([text("Four.")]);
  await chat.send("Go on", second);
  for (const page of [chat.page, second]) {
    await chat.turnEnds(2, "done", page);
    expect(await chat.messages(page)).toEqual(["Count", "Go on"]);
    expect(await chat.prose(page)).toEqual(["One, two.", "Three.", "Four."]);
    await expect.poll(() => chat.inWidget("p", 0, page).allTextContents()).toEqual(["a", "b"]);
  }
});

test("a tab that is left alone gives up its stream, and catches up at the next input", async () => {
  const { page } = chat;
  const streams = new Set();
  page.on("request", (request) => request.url().includes("/events") && streams.add(request));
  page.on("requestfailed", (request) => streams.delete(request));
  const conversation = await apiOf(chat.service).create();
  await page.clock.install();
  await page.goto(`${chat.service.url}/c/${conversation.id}`);
  await expect.poll(() => streams.size).toBe(1);

  await page.clock.fastForward(LIMITS.idleReaderMs);
  await expect.poll(() => streams.size).toBe(0);
  chat.model.enqueue([text("Meanwhile.")]);
  await conversation.ask("From elsewhere");
  expect([streams.size, await chat.prose()]).toEqual([0, []]);

  await page.mouse.move(600, 300);
  await expect.poll(chat.prose).toEqual(["Meanwhile."]);
});

test("a restart in mid-turn voids what was unfinished, and leaves finished frames alone", async () => {
  chat.model.enqueue(
    [showWidget("Notes", "<input aria-label='Note'>")],
    [text("Half a thou", silence())],
    [text("A whole thought.")],
  );
  await chat.send("Take notes");
  await expect.poll(chat.prose).toEqual(["Half a thou"]);
  await chat.inWidget("input").fill("typed before the crash");

  await chat.service.kill();
  await chat.page.getByText("Reconnecting").waitFor();
  await chat.send("Sent while it was down");
  await chat.page.getByText("Waiting for a connection").waitFor();
  chat.model.enqueue([text("Got it.")]);
  await chat.service.restart();

  await chat.turnEnds(2);
  expect(await chat.prose()).toEqual(["A whole thought.", "Got it."]);
  expect(await chat.inWidget("input").inputValue()).toBe("typed before the crash");
  expect(await chat.page.getByText("Reconnecting").count()).toBe(0);
});

test("a message sent during a turn is queued, and it and the draft outlive a reload", async () => {
  const held = gate();
  chat.model.enqueue([text("First", held, ".")], [text("Second.")]);
  await chat.send("One");
  await expect.poll(chat.prose).toEqual(["First"]);
  await chat.send("Two");
  await chat.send("Three, on second thoughts");
  await chat.button("Edit").last().click();
  // A draft is saved with the next frame.
  await chat.painted();

  await chat.page.reload();
  await chat.page.getByText("Queued").waitFor();
  expect(await chat.composer().inputValue()).toBe("Three, on second thoughts");
  held.open();
  await chat.turnEnds(2);
  expect(await chat.messages()).toEqual(["One", "Two"]);
  expect(await chat.page.locator(".unsent").count()).toBe(0);
});

test("a queued message is delivered after the reader has moved to another conversation", async () => {
  const held = gate();
  chat.model.enqueue([text("First", held)], [text("Second.")]);
  await chat.send("One");
  await expect.poll(chat.prose).toEqual(["First"]);
  await chat.send("Sent in my absence");
  await chat.page.getByRole("link", { name: "New conversation" }).click();
  await chat.page.getByText("What would you like to see?").waitFor();
  held.open();
  await expect.poll(() => JSON.stringify(chat.model.requests.at(-1))).toContain("in my absence");

  await chat.page.goBack();
  await chat.turnEnds(2);
  expect(await chat.prose()).toEqual(["First", "Second."]);
});

test("a message whose answer is lost on the way begins one turn, not two", async () => {
  const before = chat.model.requests.length;
  await chat.page.route("**/turns*", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await chat.ask("Only once", [text("Once.")]);
  expect(await chat.messages()).toEqual(["Only once"]);
  expect(await chat.prose()).toEqual(["Once."]);
  expect(chat.model.requests.length).toBe(before + 1);
});

test("a refused message is kept with the reason, and one too long never leaves the composer", async () => {
  const json = { error: { code: "rate_limited", message: "Too many messages." } };
  await chat.page.route("**/turns*", (route) => route.fulfill({ status: 429, json }), { times: 1 });
  await chat.send("Keep me");
  await chat.page.getByText("Not sent. Too many messages.").waitFor();
  chat.model.enqueue([text("Kept.")]);
  await chat.button("Send again").click();
  await chat.turnEnds(1);

  await chat.send("word ".repeat(LIMITS.messageChars / 5 + 1));
  await chat.page.getByText("Too long to send, by 4 characters.").waitFor();
  expect((await chat.composer().inputValue()).length).toBe(LIMITS.messageChars + 5);
  expect(await chat.messages()).toEqual(["Keep me"]);
});

test("Stop leaves a widget as far as it got, also after a reload, and Retry goes on", async () => {
  chat.model.enqueue([showWidget("Plan", "<p>Step one</p><p cla", silence())]);
  await chat.send("Plan");
  await chat.inWidget("p").waitFor();
  await chat.button("Stop").click();

  for (const next of [() => chat.page.reload(), async () => {}]) {
    await chat.page.getByText("This widget was cut off").waitFor();
    expect(await chat.inWidget("p").textContent()).toBe("Step one");
    expect(await chat.cards()).toEqual(["failed"]);
    await next();
  }
  chat.model.enqueue({ status: 401, message: "invalid key" }, [text("Finished.")]);
  await chat.button("Retry").click();
  await chat.turnEnds(2, "error");
  await chat.page.getByRole("alert").getByRole("button", { name: "Retry" }).click();
  await chat.turnEnds(3);
  expect(await chat.prose()).toEqual(["Finished."]);
});
