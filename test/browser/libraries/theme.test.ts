import { expect, test } from "vitest";
import { useHostPage } from "../frame/host-page.ts";
import { FINISHED_DIAGRAM, inline, JSDELIVR, module, script } from "./widgets.ts";

const { run } = useHostPage();
const MERMAID = script(`${JSDELIVR}/mermaid@11/dist/mermaid.min.js`);
/** Any colour as the browser spells it. */
const SPELL = inline(`function spell(color) {
  return Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { fillStyle: color }).fillStyle;
}`);

/** Expects what `drawn` reads to be the kit's colours in `wanted`, before and after a switch. */
async function expectToFollowTheme(widget, drawn, wanted) {
  const read = (list) => widget.inside(`${list}.map(spell)`);
  const light = await read(wanted);
  await expect.poll(() => read(drawn)).toEqual(light);
  await widget.call("setTheme", { scheme: "dark" });
  await expect.poll(() => read(wanted)).not.toEqual(light);
  await expect.poll(() => read(drawn)).toEqual(await read(wanted));
}

test("Chart.js takes the colours that a widget leaves out or names from the theme, live", async () => {
  const widget = await run(`<canvas id="a"></canvas><canvas id="b"></canvas>${SPELL}
    ${script(`${JSDELIVR}/chart.js`)}${inline(`
    const bars = new Chart(a, { type: "bar",
      data: { labels: ["x"], datasets: [{}, { backgroundColor: "var(--color-danger)" }, { backgroundColor: "#123456" }].map((set) => ({ data: [1], ...set })) },
      options: { scales: { y: { ticks: { color: vitrine.colors.text } } } } });
    const pie = new Chart(b, { type: "pie", data: { datasets: [{ data: [1] }] } });
    pie.data.datasets[0].data.push(2);
    pie.update();
    const fill = (chart, set, at = 0) => chart.getDatasetMeta(set).data[at].options.backgroundColor;`)}`);
  expect(widget.errors).toEqual([]);
  await expectToFollowTheme(
    widget,
    `[fill(bars, 0), fill(bars, 1), fill(bars, 2), fill(pie, 0, 1), bars.scales.x.options.ticks.color,
      bars.scales.y.options.ticks.color, bars.scales.y.options.grid.color]`,
    `((c) => [c.series[0], c.danger, "#123456", c.series[1], c.muted, c.text, c.border])(vitrine.colors)`,
  );
});

test("Chart.js gets a colour for a mix with alpha, and for a variable that nothing defines", async () => {
  const widget = await run(
    `<canvas id="a"></canvas>${script(`${JSDELIVR}/chart.js`)}${inline(`
    const colors = ["color-mix(in srgb, red 50%, transparent)", "var(--invented)"];
    const chart = new Chart(a, { type: "bar",
      data: { labels: ["x"], datasets: colors.map((backgroundColor) => ({ data: [1], backgroundColor })) } });`)}`,
  );
  expect(await widget.inside("chart.data.datasets.map((set) => set.backgroundColor)")).toEqual([
    "rgba(255, 0, 0, 0.5)",
    "rgb(0, 0, 0)",
  ]);
});

test("Chart.js follows a variable that the widget sets for each scheme", async () => {
  const widget = await run(
    `<style>:root { --own: red }
    @media (prefers-color-scheme: dark) { :root { --own: blue } }</style>
    <canvas id="a"></canvas>${script(`${JSDELIVR}/chart.js`)}${inline(`const chart = new Chart(a,
      { type: "bar", data: { datasets: [{ data: [1], backgroundColor: "var(--own)" }] } })`)}`,
    { browser: { colorScheme: null } },
  );
  const drawn = () => widget.inside("chart.data.datasets[0].backgroundColor");
  expect(await drawn()).toBe("rgb(255, 0, 0)");
  await widget.call("setTheme", { scheme: "dark" });
  await expect.poll(drawn).toBe("rgb(0, 0, 255)");
});

test("a Mermaid diagram follows the theme, and keeps its nodes", async () => {
  const widget = await run(`<pre class="mermaid">
      graph LR
      a[One] --> b[Two]
    </pre>${SPELL}${MERMAID}${inline(`mermaid.initialize({ startOnLoad: true, theme: "forest" })`)}`);
  expect(widget.errors).toEqual([]);
  await widget.frame.locator(FINISHED_DIAGRAM).waitFor();
  await widget.inside(
    `var label = document.querySelector(".nodeLabel"), link = document.querySelector(".flowchart-link")`,
  );
  await expectToFollowTheme(
    widget,
    "[getComputedStyle(label).color, getComputedStyle(link).stroke]",
    "[vitrine.colors.text, vitrine.colors.muted]",
  );
});

const BROKEN = "graph LR\n a[Cost (net)] --> b";

test.each([
  ["drawn on load", `<pre class="mermaid">${BROKEN}</pre>${MERMAID}`],
  ["run by the widget", `<pre class="mermaid">${BROKEN}</pre>${MERMAID}${inline("mermaid.run()")}`],
  ["awaited in a module", module(`import m from "mermaid"; await m.render("d", \`${BROKEN}\`)`)],
  ["caught by the widget", MERMAID + inline(`mermaid.render("d", \`${BROKEN}\`).catch(() => {})`)],
])("a Mermaid syntax error, %s, is one error in the first report", async (_, code) => {
  const widget = await run(code);
  expect(widget.errors).toEqual([
    expect.stringMatching(/Mermaid.*Parse error on line 2.*Cost \(net\)/s),
  ]);
  expect(await widget.heard("error")).toEqual([]);
});
