import { expect, test } from "vitest";
import { useHostPage } from "./host-page.ts";

const { mount, run } = useHostPage();
const external = (code) => `data:text/javascript,${encodeURIComponent(code)}`;

test("scripts neither run nor show until the code is complete, then each runs once", async () => {
  const widget = await mount();
  await widget.write(`<p id="o">0</p>\n<script>nope()</script>`);
  await widget.write(`<script>o.textContent = +o.textContent + 7</script><i>end</i><script>let`);
  await widget.frame.getByText("end").waitFor();
  expect(await widget.frame.locator("body").innerText()).toBe("0\n\nend");
  await expect.poll(() => widget.heard("phase")).toEqual(["script"]);

  await widget.write(` unclosed = o.textContent += "!"`);
  const { errors } = await widget.finish();
  expect(await widget.frame.locator("#o").textContent()).toBe("7!");
  expect(errors).toEqual(["ReferenceError: nope is not defined (line 2: nope())"]);
  expect(await widget.heard("phase")).toEqual(["script", "live"]);
});

test("what is typed while a widget streams survives, and its handlers wait", async () => {
  const widget = await mount();
  await widget.write(`<input oninput="calc()"><output></output>`);
  await widget.frame.locator("input").click();
  await widget.page.keyboard.type("12");
  await widget.write(`<p>more</p><script>function calc() {
    document.querySelector("output").value = document.querySelector("input").value }</script>`);
  expect((await widget.finish()).errors).toEqual([]);
  await widget.page.keyboard.type("3");
  await expect.poll(() => widget.frame.locator("output").textContent()).toBe("123");
});

test("scripts run in document order after all markup, and load events fire once", async () => {
  const widget = await run(`
    <script>var log = [last.textContent]; function go() { log.push("onload") }
      addEventListener("load", () => log.push("load"));
      document.addEventListener("DOMContentLoaded", () => log.push("ready"))</script>
    <script type="module">log.push("module")</script>
    <script src="https://cdn.jsdelivr.net/npm/d3@7" onload="go()"></script>
    <script src="${external("d3.plugin = d3.sum([1, 2])")}"></script>
    <script>log.push(d3.plugin)</script><p id="last">markup</p>`);
  expect(widget.errors).toEqual([]);
  expect(await widget.inside("log")).toEqual(["markup", "onload", 3, "module", "ready", "load"]);
});

test("what only looks like a script stays as it is, and a real one finds its place", async () => {
  const widget = await run(`<script>var ran = []</script>
    <!-- <script>ran.push("comment")</script> -->
    <textarea><script>ran.push("textarea")</script></textarea>
    <template><script>ran.push("template")</script></template>
    <p title='<script>ran.push("attribute")</script>'>text</p>
    <script type="application/json" id="data">{"n": 1}</script>
    <b>before</b><script>ran.push(document.currentScript.previousElementSibling.textContent,
      JSON.parse(data.text).n, document.querySelector("textarea").value)</script>
    <svg><script><![CDATA[ran.push(1 < 2)]]></script><circle r="9"/>`);
  expect(widget.errors).toEqual([]);
  expect(await widget.inside("ran")).toEqual([
    "before",
    1,
    `<script>ran.push("textarea")</script>`,
    true,
  ]);
});

test("a whole document with a stray end tag and an unclosed style renders and runs", async () => {
  const widget = await run(`<!DOCTYPE html><html lang="fr"><head><title>Q3 Sales!</title>
    <meta http-equiv="refresh" content="0"><script>function start() { o.append(this === window) }
    </script></head><body class="page" onload="start()"></div><p id="o"></p></body></html>
    <style>.page p { color: rgb(1, 2, 3) }`);
  expect(widget.errors).toEqual([]);
  expect(await widget.frame.locator("body").innerText()).toBe("true");
  expect(await widget.inside("getComputedStyle(o).color")).toBe("rgb(1, 2, 3)");
});

test("a widget that was cut off keeps what it had, and never runs", async () => {
  const widget = await mount();
  await widget.write(`<button onclick="this.remove()">Go</button><script>ran = 1</script><p cla`);
  await widget.call("abandon");
  await widget.finish();
  await widget.frame.getByRole("button").click();
  expect(await widget.frame.locator("body").innerText()).toBe("Go");
  expect(await widget.inside("window.ran")).toBeUndefined();
});

test("an onload that comes before its function is neither reported nor run again", async () => {
  const widget = await run(`<p id="o"></p><script src="${external("")}" onload="init()"></script>
    <script>function init() { o.append("once") } init()</script>`);
  expect(widget.errors).toEqual([]);
  expect(await widget.frame.locator("#o").textContent()).toBe("once");
});

test("an early onload whose function nothing else calls runs once the function exists", async () => {
  const widget = await run(`<p id="o">a</p><script src="${external("")}" onload="init()"></script>
    <script>// init draws it
    function init() { o.append("b") }</script>`);
  expect(widget.errors).toEqual([]);
  expect(await widget.frame.locator("#o").textContent()).toBe("ab");
});

test("what the browser declines, and what only a frame would refuse, is no error", async () => {
  const widget = await run(`<p>text</p><img src=""><img src="#">
    <script async src="https://unpkg.com/es-module-shims/dist/es-module-shims.js"></script><script>
    navigator.wakeLock.request("screen");
    navigator.clipboard.writeText("a");
    document.body.requestFullscreen();
    const fade = document.body.animate({ opacity: [0, 1] }, 999);
    fade.finished.then(() => {});
    fade.cancel();
    history.replaceState(7, "", "?tab=2");
    var found = [history.state, typeof parent.sendPrompt]</script>`);
  expect(widget.errors).toEqual([]);
  expect(await widget.inside("found")).toEqual([7, "function"]);
});

test("a drawing's onload runs once", async () => {
  const widget = await run(
    `<svg onload="loads++"><circle r="9"/></svg><script>var loads = 0</script>`,
  );
  expect(await widget.inside("loads")).toBe(1);
});

test("code inside a Markdown fence runs without it", async () => {
  const widget = await run("```html\n<p id=o></p><script>o.append(`a`)</script>\n```\n");
  expect(await widget.frame.locator("body").innerText()).toBe("a");
});

test("finishing a widget that has no code reports it as blank", async () => {
  const widget = await mount();
  expect((await widget.finish()).errors).toEqual(["The widget shows nothing."]);
});

test("each kind of failure is reported once, with its line where it has one", async () => {
  const { errors } = await run(`<p>text</p><img src="https://example.com/a.png">
    <script src="https://cdn.jsdelivr.net/npm/d3@7" onload="misspelt()"></script>
    <script>
      const broken = ;
    </script>
    <script>d3.select("p").each(null)</script>
    <script>(async () => { throw new RangeError("late") })()</script>`);
  expect(errors.toSorted()).toEqual([
    expect.stringContaining("Could not load https://example.com/a.png"),
    "ReferenceError: misspelt is not defined",
    "SyntaxError: Unexpected token ';' (line 4: const broken = ;)",
    expect.stringMatching(/^TypeError: .* \(line 6: d3.select\("p"\).each\(null\)\)$/),
    expect.stringMatching(/^Unhandled rejection: RangeError: late \(line 7: /),
  ]);
});

test("an error after the first report reaches the host once, however often it comes", async () => {
  const widget = await run(`<button onclick="fail()">Go</button>
    <script>function fail() { null.x }</script>`);
  await widget.frame.getByRole("button").dblclick();
  await widget.inside("reportError(new Error('last'))");
  await expect
    .poll(() => widget.heard("error"))
    .toEqual([[expect.stringContaining("(line 2: function fail()")], ["Error: last"]]);
});

test("a widget that shows nothing is reported, but not one that draws late", async () => {
  const [blank, late] = await Promise.all([
    run(`<div style="height:200px"><p hidden>text</p></div>`),
    run(`<p id="o"></p><script>setTimeout(() => o.append("here"), 300)</script>`),
  ]);
  expect([blank.errors, late.errors]).toEqual([["The widget shows nothing."], []]);
});

test("a widget's own globals do not trip the runtime", async () => {
  const widget = await run(`<p id="o"></p><script>class Element {} class Text {} class Event {}
    const performance = [1], URL = "", storage = {}; var innerHeight = 2;
    o.innerHTML = '<b style="display:block;height:50vh">' + innerHeight + "</b>"</script>`);
  await widget.call("setTheme", { scheme: "dark" });
  expect(widget.errors).toEqual([]);
  expect(await widget.inside("[o.textContent, o.offsetHeight]")).toEqual(["2", 240]);
  expect(await widget.heard("error")).toEqual([]);
});

test("a widget in a hidden container is not reported as blank", async () => {
  const widget = await mount();
  await widget.page.evaluate(() => {
    document.querySelector("main").hidden = true;
  });
  await widget.call("restart");
  await widget.write("<p>text</p>");
  expect((await widget.finish()).errors).toEqual([]);
});
