import { expect, test } from "vitest";
import { gate, rawCall, renderComponent, text } from "../../../scripts/scripted-model/reply.ts";
import { bars, heading } from "../../support/blocks.ts";
import { useChatPage } from "./chat-page.ts";

const chat = useChatPage();
const block = (component) => chat.page.locator(`.block[data-component=${component}]`);
const names = () => block("data_table").locator("tbody td:first-child").allInnerTexts();

test("a table fills row by row in one element, and then sorts", async () => {
  const [one, two] = [gate(), gate()];
  const opening = '{"block":{"component":"data_table","props":{"columns":["City","Sales"],"rows":[';
  const rows = ['["Oslo",30]', one, ',["Lima",4]', two, ',["<b>Rome</b>",100]]}}}'];
  chat.model.enqueue([rawCall("render_component", opening, ...rows)]);
  await chat.send("Cities");
  await expect.poll(names).toEqual(["Oslo"]);
  const element = await block("data_table").elementHandle();
  one.open();
  await expect.poll(names).toEqual(["Oslo", "Lima"]);
  two.open();
  await chat.turnEnds(1);
  expect(await element.evaluate((node) => node.isConnected && node.dataset.status)).toBe("ready");

  await block("data_table").getByRole("button", { name: "Sales" }).press("Enter");
  await expect.poll(names).toEqual(["Lima", "Oslo", "<b>Rome</b>"]);
  await chat.page.keyboard.press("Enter");
  await expect.poll(names).toEqual(["<b>Rome</b>", "Oslo", "Lima"]);
});

test("a bad block becomes a warning, and is never drawn as markup on the way", async () => {
  const midway = gate();
  const opening =
    '{"block":{"component":"heading","props":{"text":"Hi","subtitle":{"markup":"<hr>"}';
  chat.model.enqueue([rawCall("render_component", opening, midway, "}}}")]);
  await chat.send("Greet");
  await block("heading").getByText("Hi").waitFor();
  expect(await block("heading").locator("hr, p").count()).toBe(0);
  midway.open();
  await chat.turnEnds(1);
  expect(await block("heading").locator("[data-tone=warning]").innerText()).toContain(
    "could not be shown",
  );
});

test("a chart has tooltips for the pointer and for the keyboard", async () => {
  await chat.ask("Chart", [bars(["North", "South"], [3, 8])]);
  const tip = () => chat.page.locator(".v-tip:visible").allTextContents();
  await chat.page.locator(".v-chart").press("ArrowRight");
  expect(await tip()).toEqual([expect.stringContaining("North")]);
  await chat.composer().focus();
  await chat.page.locator("[data-row='1']").hover();
  expect(await tip()).toEqual([expect.stringContaining("South")]);
});

test("a long figure stays on one line, and no value overflows a phone", async () => {
  await chat.page.setViewportSize({ width: 360, height: 800 });
  const items = [5, 12_345_678_901, "W".repeat(40)].map((value) => ({ label: "Sum", value }));
  await chat.ask("Figures", [renderComponent("metrics", { items })]);
  const [short, long, endless] = await block("metrics")
    .locator("strong")
    .evaluateAll((all) => all.map((node) => node.getBoundingClientRect().toJSON()));
  expect(long.height).toBe(short.height);
  expect(endless.right).toBeLessThan(360);
});

test("an action changes one block and no other node, and that survives a reload", async () => {
  await chat.ask("Give me a sales report in blocks");
  await chat.ask("Thanks", [text("Welcome")]);
  const touched = await chat.page.locator(".turns").evaluateHandle((turns) => {
    const seen = new Set();
    const note = ({ target }) => seen.add(target.closest?.(".block")?.dataset.block ?? "outside");
    const all = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((records) => records.forEach(note)).observe(turns, all);
    return seen;
  });
  await chat.button("By channel").click();
  await block("line_chart").and(chat.page.locator("[aria-busy=false]")).waitFor();
  expect(await touched.evaluate((seen) => [...seen])).toEqual(["b1.3"]);

  await chat.page.reload();
  expect(await block("line_chart").getAttribute("data-block")).toBe("b1.3");
  expect(await block("bar_chart").count()).toBe(0);
});

test("the breaker opens after three failed turns, and closes once a probe succeeds", async () => {
  // The page has loaded before its session has, and a restart would cut that request off.
  await chat.composer().waitFor();
  await chat.service.restart({ BREAKER_PAUSE_SECONDS: "3600" });
  for (const turn of [1, 2, 3]) {
    chat.model.enqueue({ status: 400 });
    await chat.send("Fail");
    await chat.turnEnds(turn, "error");
  }
  await chat.ask("Anyone there?");
  expect(await block("heading").innerText()).toBe("Answers are paused for a moment");
  expect(chat.model.requests).toHaveLength(3);
  expect(await chat.button("Share answer").count()).toBe(0);

  await chat.service.restart({ BREAKER_PAUSE_SECONDS: "0" });
  chat.model.enqueue([heading("Probed")]);
  await block("action_button").getByRole("button").click();
  await chat.turnEnds(5);
  await chat.service.restart({ BREAKER_PAUSE_SECONDS: "3600" });
  await chat.ask("And now?", [text("Closed")]);
  expect((await chat.prose()).at(-1)).toBe("Closed");
});
