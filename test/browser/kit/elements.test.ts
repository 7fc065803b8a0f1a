import { expect, test } from "vitest";
import { gate, showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { useKitPage } from "./kit-page.ts";

const kit = useKitPage();
const cells = (element) => kit.inWidget(`${element} td`).allTextContents();
const SALES = "\nMonth|Sales\nJan|120\nFeb|90\n";

test("a chart paints each whole row while it streams, and never half a number", async () => {
  const midway = gate();
  kit.model.enqueue([
    showWidget("Sales", "<v-chart>\nMonth|Sales\nJan|120\nFeb|9", midway, "5</v-chart>"),
  ]);
  await kit.send("Chart it");
  await expect.poll(() => cells("v-chart")).toEqual(["Jan", "120"]);
  midway.open();
  await expect.poll(() => cells("v-chart")).toEqual(["Jan", "120", "Feb", "95"]);
});

test("a script reads an element's data, and redraws it by setting its data", async () => {
  await kit.show(`<v-table id=t>${SALES}</v-table><v-chart id=c></v-chart>
    <v-metric id=m prefix=$></v-metric>
    <script>c.data = t.data.slice(0, 2); t.data = [{ Item: "<b>Tea" }]; m.value = 1234.5</script>`);
  await expect.poll(() => cells("v-chart")).toEqual(["Jan", "120"]);
  expect(await cells("v-table")).toEqual(["<b>Tea"]);
  expect(await kit.inWidget("v-metric strong").textContent()).toBe("$1,234.5");
});

test("a chart whose data changes draws its picture first, unless it is in use", async () => {
  await kit.show(`<v-chart id=c>${SALES}</v-chart>`);
  const redrawn = (sales) =>
    kit.inWidget("v-chart").evaluate(async (chart, sales) => {
      chart.data = [{ Month: "Mar", Sales: sales }];
      await null;
      return [".c-accent rect", ".v-tip", "table"].filter((part) =>
        chart.shadowRoot.querySelector(part),
      );
    }, sales);
  expect(await redrawn(7)).toEqual([".c-accent rect"]);
  await expect.poll(() => cells("v-chart")).toEqual(["Mar", "7"]);
  await kit.inWidget("v-chart > div").focus();
  expect(await redrawn(8)).toEqual([".c-accent rect", ".v-tip", "table"]);
});

test("on a phone, a long figure widens its tile, and only one too long for any tile wraps", async () => {
  await kit.page.setViewportSize({ width: 360, height: 800 });
  const tiles = ["$1,234,567,890.12", "12", "9".repeat(60)].map(
    (value) => `<v-metric label=Sales value="${value}"></v-metric>`,
  );
  await kit.show(`<div class=v-grid>${tiles.join("")}</div>`);
  const [long, short] = await kit
    .inWidget("v-metric strong")
    .evaluateAll((all) => all.map((figure) => figure.clientHeight));
  expect(long).toBe(short);
  expect(await kit.faults()).toEqual([]);
});

test("a table sorts by keyboard, and keeps the focus on its heading", async () => {
  await kit.show(`<v-table>${SALES}</v-table>`);
  await kit.inWidget("th:last-child button").click();
  await expect.poll(() => cells("v-table")).toEqual(["Feb", "90", "Jan", "120"]);
  await kit.page.keyboard.press("Enter");
  await expect.poll(() => cells("v-table")).toEqual(["Jan", "120", "Feb", "90"]);
});

test("a chart shows tooltips to the pointer and the keyboard, and asks about a row", async () => {
  await kit.show(`<input aria-label=first><v-chart ask="Why {}?">${SALES}</v-chart>`);
  const tips = () => kit.inWidget(".v-tip:visible").allTextContents();
  await kit.inWidget(".v-target").first().hover();
  await expect.poll(tips).toEqual(["JanSales120"]);
  await kit.inWidget("input").click();
  for (const key of ["Tab", "ArrowRight", "ArrowRight"]) await kit.page.keyboard.press(key);
  await expect.poll(tips).toEqual(["FebSales90"]);
  await kit.page.keyboard.press("Enter");
  await kit.turnEnds(2);
  expect(kit.lastSaid()).toContain("Why Feb?");
});

test("a chart that is focused just after its data changed answers the first arrow key", async () => {
  await kit.show(`<input aria-label=first><v-chart>${SALES}</v-chart>`);
  await kit.inWidget("input").click();
  await kit.inWidget("v-chart").evaluate(async (chart) => {
    chart.data = [{ Month: "Mar", Sales: 70 }];
    await new Promise((done) => setTimeout(done));
    const view = chart.shadowRoot.firstChild;
    view.focus();
    view.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  });
  await expect.poll(() => kit.inWidget(".v-tip:visible").allTextContents()).toEqual(["MarSales70"]);
});

test("a flow's arrows join its nodes, and a node asks by keyboard", async () => {
  await kit.show(`<input aria-label=first><v-flow><div id=a ask="About A">A</div>
    <div col=1 via=yes>B</div><div col=2 from=a>C</div></v-flow>`);
  const nodes = await Promise.all((await kit.inWidget("[col]").all()).map((n) => n.boundingBox()));
  const arrows = await Promise.all(
    (await kit.inWidget("v-flow path").all()).map((n) => n.boundingBox()),
  );
  expect(arrows).toHaveLength(2);
  arrows.forEach(({ y, height }, i) => {
    expect(Math.abs(y + height - nodes[i].y)).toBeLessThan(6);
  });
  await kit.inWidget("input").click();
  for (const key of ["Tab", "Enter"]) await kit.page.keyboard.press(key);
  await kit.turnEnds(2);
  expect(kit.lastSaid()).toContain("About A");
});

test("steps show one at a time, at one height", async () => {
  await kit.show(`<v-tabs steps><p>One</p><p style="height:200px">Two</p></v-tabs>`);
  const height = () => kit.evaluate(() => document.body.offsetHeight);
  const before = await height();
  await kit.inWidget("button:last-child").click();
  await expect.poll(() => kit.inWidget("p:visible").allTextContents()).toEqual(["Two"]);
  expect(await height()).toBe(before);
});

test("a form keeps its answers across a reload, and sends them with their types", async () => {
  await kit.show(`<form send><input name=n type=number value=1><input name=ok type=checkbox>
    <input name=tags type=checkbox value=a><input name=tags type=checkbox value=b>
    <button name=go value=now>Send</button></form><script>vitrine.inputs()</script>`);
  const saved = kit.page.waitForResponse((response) => /storage$/.test(response.url()));
  await kit.inWidget("[value=b]").check();
  await saved;
  await kit.page.reload();
  await expect.poll(() => kit.inWidget("[value=b]").isChecked()).toBe(true);
  kit.model.enqueue([text("Thanks.")]);
  await kit.inWidget("button").click();
  await kit.turnEnds(2);
  expect(kit.lastSaid().replaceAll("\\", "")).toContain(
    JSON.stringify({ n: 1, ok: false, tags: ["b"], go: "now" }),
  );
});

test("resolved colours follow the theme, and a brand of any lightness", async () => {
  await kit.show(`<p id=p></p><script>const { colors } = vitrine;
    (window.paint = () => p.textContent = colors.bg)(); addEventListener("themechange", paint)</script>
    <button class=v-primary>Go</button><a href=#p>Top</a>`);
  expect(await kit.inWidget("p").textContent()).toBe("#ffffff");
  await kit.evaluate((root) => root.style.setProperty("--brand", "#ffee00"));
  expect(await kit.faults()).toEqual([]);
  await kit.page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => kit.inWidget("p").textContent()).toBe("#1b1b1e");
});

test.each(["light", "dark"])(
  "every hue and tone is legible in the %s theme",
  async (colorScheme) => {
    await kit.page.emulateMedia({ colorScheme });
    const hues = "accent teal amber pink blue coral green purple red gray".split(" ").map(
      (hue) => `<div class="v-panel c-${hue}"><h3>Title</h3><small>Note</small></div>
      <v-metric class=c-${hue} label=Sales value=12 delta=+3></v-metric>`,
    );
    const tones = "primary secondary tertiary info danger success warning"
      .split(" ")
      .map(
        (tone) =>
          `<p style="color:var(--color-text-${tone});background:var(--color-background-${tone})">Text</p>`,
      );
    await kit.show(`<div class=v-grid>${[...hues, ...tones].join("")}</div>`);
    expect(await kit.faults()).toEqual([]);
  },
);

test("a widget's own CSS, class names and SVG paint win over the kit", async () => {
  await kit.show(`<style>* { padding: 0 } svg { display: none } .row { color: red }</style>
    <button class=v-primary>a</button><div class="card row grid">b</div><v-chart>${SALES}</v-chart>
    <svg><g class=node><circle fill=red /><text class=ts fill=red>c</text></g></svg>`);
  const styles = await kit.evaluate(() => {
    const of = (selector) => getComputedStyle(document.querySelector(selector));
    return [of("button").padding, of(".card").display, of("circle").fill, of("text").fill];
  });
  expect(styles).toEqual(["0px", "block", "rgb(255, 0, 0)", "rgb(255, 0, 0)"]);
  expect(await kit.inWidget("v-chart svg").isVisible()).toBe(true);
});

test("a row with a stray separator is reported, as are overflow and a missing label", async () => {
  await kit.show(`<v-chart>Month,Sales\nJan,1,200</v-chart><p style="width:2000px"><input>`);
  expect(await kit.faults()).toEqual([
    expect.stringContaining("more cells than its header: Jan|1|200"),
    expect.stringContaining("too wide"),
    "label: <input>",
  ]);
});
