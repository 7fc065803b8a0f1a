import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { useHostPage } from "./host-page.ts";

const { run } = useHostPage();
const click = (widget, name) => widget.frame.getByText(name, { exact: true }).click();
/** By key, since a click can miss a notice for which the frame is still growing. */
const answer = (widget, name) => widget.frame.getByText(name, { exact: true }).press("Enter");
/** Counts in storage how often the widget has started. */
const STARTS = `<script>localStorage.starts = +(localStorage.starts ?? 0) + 1</script>`;

test("each click sends one prompt or one piece of data", async () => {
  const widget = await run(`<button onclick="sendPrompt('a'); sendPrompt('b')">Ask</button>
    <button onclick="setTimeout(() => sendToAgent({ n: [1] }), 50)">Send</button>`);
  await click(widget, "Ask");
  await expect.poll(() => widget.heard("prompt")).toEqual(["a"]);
  await click(widget, "Send");
  await expect.poll(() => widget.heard("data")).toEqual([{ n: [1] }]);
  expect(await widget.heard("prompt")).toEqual(["a"]);
});

test("Enter fires a form's handler, and no form navigates", async () => {
  const widget = await run(`<form onsubmit="o.append('sent')"><input id="a"></form>
    <form action="https://example.com"><input id="b"></form><p id="o"></p>
    <dialog id="d" open><form method="dialog"><button>Close</button></form></dialog>${STARTS}`);
  await widget.frame.locator("#a").press("Enter");
  await widget.frame.locator("#b").press("Enter");
  await widget.inside("b.form.submit()");
  await click(widget, "Close");
  expect(await widget.inside("[o.textContent, d.open, localStorage.starts]")).toEqual([
    "sent",
    false,
    "1",
  ]);
});

test("alert, confirm and prompt show in the frame, and a second click answers", async () => {
  const widget = await run(`<button onclick="alert('<b>Saved</b>')">Save</button>
    <button onclick="if (confirm('Sure?') || confirm('Sure?')) o.append('gone')">Delete</button>
    <button onclick="o.append(prompt('Name?', 'x') ?? '')">Name</button><p id="o"></p>`);
  const notice = widget.frame.getByRole("alert");
  const output = () => widget.frame.locator("#o").textContent();
  await click(widget, "Save");
  expect(await notice.locator("p").textContent()).toBe("<b>Saved</b>");
  await expect.poll(widget.height).toBeGreaterThan(widget.reportedHeight);

  await click(widget, "Delete");
  await answer(widget, "Cancel");
  await click(widget, "Delete");
  expect(await output()).toBe("");
  await click(widget, "Delete");
  expect(await output()).toBe("gone");

  await click(widget, "Name");
  await notice.getByRole("textbox").fill(" Ada");
  await answer(widget, "OK");
  expect([await output(), await notice.count()]).toEqual(["gone Ada", 0]);
});

test("downloads are saved through the host", async () => {
  const widget = await run(`<a download="a.txt" href="data:text/plain,one">Link</a>
    <button onclick="save((a) => a.click())">Click</button>
    <button onclick="save((a) => a.dispatchEvent(new MouseEvent('click')))">Event</button>
    <button onclick="window.open('data:text/plain,two')">Window</button>
    <button onclick="setTimeout(save, 50, (a) => document.body.appendChild(a).click())">Later</button>
    <script>function save(press) {
      const href = URL.createObjectURL(new Blob(["雪"]));
      press(Object.assign(document.createElement("a"), { href, download: "b.csv" }));
      URL.revokeObjectURL(href);
    }</script>`);
  const saved = [];
  for (const name of ["Link", "Click", "Event", "Window", "Later"]) {
    const [file] = await Promise.all([widget.page.waitForEvent("download"), click(widget, name)]);
    saved.push(`${file.suggestedFilename()} ${await readFile(await file.path(), "utf8")}`);
  }
  expect(saved).toEqual(["a.txt one", "b.csv 雪", "b.csv 雪", "download two", "b.csv 雪"]);
});

test("no link leaves the widget: anchors scroll, and web links go to the host", async () => {
  const widget = await run(`<a href="#">Hash</a> <a href="">Empty</a> <a href="page.html">Page</a>
    <a href="https://example.com/a" target="_blank" onclick="event.stopPropagation()">Web</a>
    <a href="https://example.com/b" onclick="return false">Handled</a>
    <a href="javascript:end.textContent = 'Changed'">Script</a>
    <button onclick="openLink('javascript:alert(1)'); window.open('https://example.com/c')">Open</button>
    <a href="#end">Down</a><p id="end" style="margin-top:2000px">End</p>${STARTS}`);
  for (const name of ["Hash", "Empty", "Page", "Web", "Handled", "Script", "Open", "Down"]) {
    await click(widget, name);
  }
  await expect.poll(() => widget.page.evaluate(() => scrollY)).toBeGreaterThan(1000);
  expect(await widget.heard("link")).toEqual(["https://example.com/a", "https://example.com/c"]);
  expect(await widget.inside("[end.textContent, localStorage.starts]")).toEqual(["Changed", "1"]);
  expect(await widget.heard("error")).toEqual([]);
});

test("a button may reload its widget as often as it is pressed", async () => {
  const widget = await run(`${STARTS}<button id="b" onclick="location.reload()"></button>
    <script>b.append("Start " + localStorage.starts)</script>`);
  for (let start = 1; start <= 5; start++) await click(widget, `Start ${start}`);
  await widget.frame.getByText("Start 6").waitFor();
  expect(await widget.heard("stall")).toEqual([]);
});

test("an action that asks twice gets both answers, and OK repeats no other action", async () => {
  const widget = await run(`<button onclick="o.append('clicked')">Other</button><p id="o"></p>
    <input onkeydown="const a = prompt('A?', 'x'), b = confirm('B?'); if (a && b) o.append(' ', a)">`);
  await click(widget, "Other");
  await widget.frame.locator("input").press("Delete");
  await answer(widget, "OK");
  await widget.frame.getByText("B?").waitFor();
  await answer(widget, "OK");
  expect(await widget.frame.locator("#o").textContent()).toBe("clicked x");
});

test("OK says yes to a handler that awaits first, that undid its control, or that is a link's", async () => {
  const widget = await run(`<p id="o"></p>
    <button onclick="storage.list().then(() => confirm('Sure?') && o.append('gone'))">Delete</button>
    <input type="checkbox" onchange="confirm('Tick?') ? o.append(' ', checked) : checked = !checked">
    <a href="#" onclick="if (!confirm('Go?')) return false; o.append(' went')">Go</a>`);
  const output = () => widget.frame.locator("#o").textContent();
  await click(widget, "Delete");
  await answer(widget, "OK");
  await expect.poll(output).toBe("gone");
  await widget.frame.getByRole("checkbox").click();
  await answer(widget, "OK");
  await expect.poll(output).toBe("gone true");
  await widget.frame.getByRole("link").click();
  await answer(widget, "OK");
  await expect.poll(output).toBe("gone true went");
});

test("a question is answered or cancelled by mouse", async () => {
  // Tall enough for the notice, so that the frame need not grow under the pointer.
  const widget = await run(`<button onclick="confirm('Sure?') && o.append('gone')">Delete</button>
    <p id="o" style="height:200px"></p>`);
  for (const [choice, output] of [
    ["Cancel", ""],
    ["OK", "gone"],
  ]) {
    await click(widget, "Delete");
    await click(widget, choice);
    await widget.frame.getByRole("alert").waitFor({ state: "detached" });
    expect(await widget.frame.locator("#o").textContent()).toBe(output);
  }
});

test("a question is answered or cancelled by keyboard, and gives the focus back", async () => {
  const widget = await run(`<p id="o"></p><input id="a"
    onkeydown="event.key === 'Enter' && o.append(prompt('Name?', 'Old') ?? '')">`);
  const { keyboard } = widget.page;
  for (const last of ["Escape", "Enter"]) {
    await widget.frame.locator("#a").press("Enter");
    await widget.frame.getByRole("alert").locator("input:focus").waitFor();
    await keyboard.type("New");
    await keyboard.press(last);
    await widget.frame.locator("#a:focus").waitFor();
  }
  expect(await widget.frame.locator("#o").textContent()).toBe("New");
  expect(await widget.frame.getByRole("alert").count()).toBe(0);
});

test("a copy button copies", async () => {
  const widget = await run(`<button onclick="navigator.clipboard.writeText('雪')">Copy</button>`);
  await click(widget, "Copy");
  const field = widget.page.locator("textarea");
  await field.click();
  const paste = () => field.press("ControlOrMeta+V").then(() => field.inputValue());
  await expect.poll(paste).toBe("雪");
});
