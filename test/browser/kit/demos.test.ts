import { beforeEach, expect, test } from "vitest";
import { useKitPage } from "./kit-page.ts";

const kit = useKitPage();
const answer = async () => (await kit.prose()).at(-1);
const metric = (id) => kit.inWidget(`#${id} strong`).textContent();

beforeEach(() => kit.page.setViewportSize({ width: 360, height: 800 }));

async function demonstrate(question) {
  await kit.ask(question);
  expect(await kit.faults()).toEqual([]);
}

/** Reloads once the click's own write, which has `word` in it, has been stored. */
async function clickAndReload(selector, word) {
  const saved = kit.page.waitForResponse((it) => it.request().postData()?.includes(word));
  await kit.inWidget(selector).click();
  await saved;
  await kit.page.reload();
}

test("the calculator agrees with the annuity formula, and answers a click", async () => {
  await demonstrate("Make a compound interest calculator");
  const growth = (1 + 0.07 / 12) ** 300;
  const expected = Math.round(10_000 * growth + (250 * (growth - 1)) / (0.07 / 12));
  expect(await metric("balance")).toBe(`$${expected.toLocaleString("en")}`);
  await kit.inWidget("#doubling").click();
  await kit.turnEnds(2);
  expect(await answer()).toContain("9.9 years");
});

test("a bar of the sales chart leads to that month, and an edit makes it a line", async () => {
  await demonstrate("Show monthly sales as a bar chart");
  await kit.inWidget("[data-row='2']").click();
  await kit.turnEnds(2);
  expect(await answer()).toBe("Online led in March, with 46% of the $54K sold.");
  await demonstrate("Turn the sales chart into a line chart");
  await expect.poll(() => kit.inWidget("v-chart polyline").count()).toBe(1);
});

test("the edit draws the chart first if there is none", async () => {
  await kit.ask("make it a line");
  await expect.poll(() => kit.inWidget("v-chart polyline").count()).toBe(1);
});

test("the timer runs for as long as was asked, and is still paused after a reload", async () => {
  await demonstrate("set a 90-minute timer");
  await expect.poll(() => kit.inWidget("#clock").textContent()).toMatch(/^1:29:\d\d$/);
  await clickAndReload("#toggle", "left");
  await expect.poll(() => kit.inWidget("#note").textContent()).toBe("Paused");
});

test("a step of the flowchart is explained", async () => {
  await demonstrate("Draw a flowchart of the HTTP request lifecycle");
  await kit.inWidget("#dns").click();
  await kit.turnEnds(2);
  expect(await answer()).toContain("resolver");
});

test("the dashboard remembers its period", async () => {
  await demonstrate("Build a dashboard of key metrics");
  await clickAndReload("[value='3']", "months");
  await expect
    .poll(() => kit.inWidget("#revenue small").last().textContent())
    .toBe("+14% since Apr");
});

test("the converter's error reaches the model, and is repaired", async () => {
  await demonstrate("Show a widget that repairs itself");
  expect(JSON.stringify(kit.model.requests.at(-1))).toContain("celcius is not defined");
  await expect.poll(() => metric("fahrenheit")).toBe("68 °F");
});
