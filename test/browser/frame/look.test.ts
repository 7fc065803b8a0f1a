import { expect, test } from "vitest";
import { useHostPage } from "./host-page.ts";

const { mount, run } = useHostPage();
const thirtyFrames = `new Promise((done) => {
  let left = 30;
  (function next() { left-- ? requestAnimationFrame(next) : done() })();
})`;

test.each([
  ["vh in an attribute", `<div style="min-height:100vh">a</div><p>b</p>`],
  ["dvh in a stylesheet", `<style>div{height:110dvh}</style><div>a</div>`],
  ["vh from a script", `<div id="a">a</div><p>b</p><script>a.style.height = "100vh"</script>`],
  ["percentages", `<style>html,body,div{height:100%}</style><div><div>a</div></div><p>b</p>`],
  ["percentages in a fragment", `<div style="height:100%"><p style="height:100%">a</p></div>`],
  ["a fixed layer behind a heading", `<h1>a</h1><div style="position:fixed;inset:0"></div>`],
  ["fixed positioning", `<div style="position:fixed;inset:0">a</div>`],
  [
    "innerHeight",
    `<div id="a">a</div><script>(onresize = () => a.style.height = innerHeight + 9 + "px")()</script>`,
  ],
])("a layout that fills the viewport by %s settles at a usable height", async (_, code) => {
  const widget = await run(code);
  expect(widget.reportedHeight).toBeGreaterThanOrEqual(480);
  expect(widget.reportedHeight).toBeLessThan(600);
  await widget.inside(thirtyFrames);
  expect(await widget.height()).toBe(widget.reportedHeight);
});

test("a widget that chases its frame's true height is stopped, and scrolls", async () => {
  const widget = await run(`<div id="a" style="height:300px">a</div><script>
    onresize = () => a.style.height = document.documentElement.clientHeight + 20 + "px"</script>`);
  await widget.page.setViewportSize({ width: 600, height: 700 });
  await widget.page.evaluate(() => {
    document.querySelector("main").style.width = "500px";
  });
  const overflow = () => widget.inside("getComputedStyle(document.documentElement).overflowY");
  await expect.poll(overflow).toBe("auto");
  await widget.inside(thirtyFrames);
  expect(await widget.height()).toBeLessThan(600);
});

test("the frame grows and shrinks with its content, in the flow or out of it", async () => {
  const widget =
    await run(`<details><summary>More</summary><div style="height:900px"></div></details>
    <div id="menu" hidden style="position:absolute;top:100px;height:200px">menu</div>`);
  const closed = widget.reportedHeight;
  await widget.frame.getByText("More").click();
  await expect.poll(widget.height).toBeGreaterThanOrEqual(closed + 900);
  await widget.frame.getByText("More").click();
  await expect.poll(widget.height).toBe(closed);
  await widget.inside("menu.hidden = false");
  await expect.poll(widget.height).toBe(300);
  await widget.inside("menu.hidden = true");
  await expect.poll(widget.height).toBe(closed);
});

test.each([
  ["a drawing that is 100% tall", `<svg height="100%" viewBox="0 0 700 80"><circle r="9"/></svg>`],
  [
    "a canvas that follows its parent",
    `<div id="w"><canvas id="c" height="80"></canvas></div>
    <script>new ResizeObserver(() => c.height = w.clientHeight).observe(w)</script>`,
  ],
])("%s keeps its own height", async (_, code) => {
  const widget = await run(code);
  await widget.inside(thirtyFrames);
  expect(await widget.height()).toBeLessThan(100);
});

test("a short widget makes room for its dialog, for as long as that is open", async () => {
  const widget = await run(`<button onclick="d.showModal()">Edit</button>
    <dialog id="d"><form method="dialog" style="height:300px"><button>Done</button></form></dialog>`);
  await widget.frame.getByText("Edit").click();
  await expect.poll(widget.height).toBe(480);
  await widget.inside("d.close()");
  await expect.poll(widget.height).toBe(widget.reportedHeight);
});

test("a chart that would grow with its parent keeps one height, and one in a box fills it", async () => {
  const widget = await run(`<h3>Sales</h3><canvas id="a"></canvas>
    <div style="height:120px"><canvas id="b"></canvas></div>
    <script src="https://cdn.jsdelivr.net/npm/chart.js"></script><script>
    for (const c of [a, b]) new Chart(c, { type: "bar", options: { maintainAspectRatio: false } })
    </script>`);
  await widget.inside(thirtyFrames);
  expect(await widget.inside("[a.offsetHeight, b.offsetHeight]")).toEqual([300, 120]);
});

test("a widget that the reader is not using scrolls its own boxes, and not the page", async () => {
  const widget = await run(`<div style="height:2000px"></div>
    <div id="log" style="height:50px;overflow:auto"><p style="height:500px"></p><p id="z">z</p></div>
    <p id="end">end</p><script>z.scrollIntoView(); setInterval(() => end.scrollIntoView(), 9)</script>`);
  await widget.inside(thirtyFrames);
  expect(await widget.inside("log.scrollTop")).toBeGreaterThan(400);
  expect(await widget.page.evaluate("scrollY")).toBe(0);
});

test("a widget past the height limit is clamped, also off screen", async () => {
  const widget = await mount();
  await widget.page.evaluate(() => {
    document.querySelector("main").style.marginTop = "9000px";
  });
  await widget.write(`<div style="height:20000px">a</div>`);
  await expect.poll(widget.height).toBe(4000);
});

test("a stored widget keeps its remembered height until its scripts have run", async () => {
  const widget = await mount({
    height: 300,
    code: `<div id="a">a</div><script src="https://cdn.jsdelivr.net/npm/d3@7"></script>
      <script>a.style.height = "300px"</script>`,
  });
  await widget.rendered();
  expect(await widget.heard("height")).toEqual([300]);
});

test("a widget that fills a panel gets the panel's height, and its own back after", async () => {
  const widget = await run(`<div id="a" style="height:100vh">a</div>`);
  await widget.page.evaluate(() => {
    document.querySelector("main").style.height = "650px";
  });
  await widget.call("setFill", true);
  await expect.poll(() => widget.inside("[a.offsetHeight, innerHeight]")).toEqual([650, 650]);
  await widget.call("setFill", false);
  await expect.poll(() => widget.inside("[a.offsetHeight, innerHeight]")).toEqual([480, 480]);
  expect(await widget.height()).toBe(480);
});

test.each(["light", "dark"])(
  "on a %s system the frame is transparent in both themes, and switches without reloading",
  async (colorScheme) => {
    const widget = await run(
      `<p style="height:60px">a</p><script>var switches = 0;
        addEventListener("themechange", () => switches++)</script>`,
      { browser: { colorScheme } },
    );
    await widget.page.evaluate(() => {
      document.documentElement.style.background = "teal";
    });
    const patch = (x) => widget.page.screenshot({ clip: { x, y: 60, width: 8, height: 8 } });
    for (const [switches, scheme] of ["light", "dark", "light"].entries()) {
      await widget.call("setTheme", { scheme });
      await expect.poll(() => widget.inside("switches")).toBe(switches);
      await expect.poll(async () => (await patch(600)).equals(await patch(900))).toBe(true);
    }
  },
);

test("prefers-color-scheme follows the app's theme, not the system's", async () => {
  const widget = await run(
    `<style>@media (prefers-color-scheme: dark) { p { color: rgb(1, 2, 3) } }</style><p id="a">a</p>`,
    // Playwright's emulation would override the scheme in every frame.
    { scheme: "dark", browser: { colorScheme: null } },
  );
  const state = () =>
    widget.inside(`[getComputedStyle(a).color === "rgb(1, 2, 3)",
      matchMedia("(prefers-color-scheme: dark)").matches]`);
  expect(await state()).toEqual([true, true]);
  await widget.call("setTheme", { scheme: "light" });
  await expect.poll(state).toEqual([false, false]);
});

test("a widget's animations wait until it is complete, and its entrances do not flash", async () => {
  const widget = await mount();
  await widget.write(`<style>@keyframes in { from { scale: 0 } } @keyframes spin { to { rotate: 1turn } }
    #a { animation: in 2s both } #b { animation: spin 1s infinite }</style>
    <p id="a">a</p><p id="b">b</p>`);
  await widget.frame.locator("#b").waitFor();
  const state = () =>
    widget.inside(`[getComputedStyle(a).scale,
      b.getAnimations().find((animation) => animation.animationName).playState]`);
  expect(await state()).toEqual(["1", "paused"]);
  await widget.finish();
  expect(await state()).toEqual(["1", "running"]);
});

test.each([
  ["no-preference", ["section"]],
  ["reduce", []],
])("with reduced motion set to %s, these fade in: %j", async (reducedMotion, expected) => {
  const widget = await mount({ browser: { reducedMotion } });
  await widget.write(`<br id="first">`);
  await widget.frame.locator("#first").waitFor({ state: "attached" });
  await widget.inside(`var faded = []; new MutationObserver(() => faded.push(
    ...document.getAnimations().map((animation) => animation.effect.target.localName),
  )).observe(document.body, { childList: true })`);
  await widget.write("<section><p>a</p><p>b</p></section>");
  await widget.frame.getByText("b").waitFor();
  expect(await widget.inside("faded")).toEqual(expected);
});
