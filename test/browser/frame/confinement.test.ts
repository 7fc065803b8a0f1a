// Playwright's reading of a frame counts as a gesture in it, so these tests watch from the host.
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { useHostPage } from "./host-page.ts";

const { mount, run } = useHostPage();

/** Widget code that gets hold of the runtime's port, and passes it to `use`. */
const withPort = (use) => `<p style="height:100px">a</p><script>
  const data = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
  Object.defineProperty(MessageEvent.prototype, "data", { get() {
    Object.defineProperty(MessageEvent.prototype, "data", data);
    setTimeout(${use}, 0, this.target);
    return this.data;
  } });
  storage.list();
</script>`;
const stalls = async (widget) => (await widget.heard("stall")).map((stall) => stall.reason);
const ticks = (widget, least) =>
  expect.poll(async () => (await widget.stored())["personal:ticks"] > least).toBe(true);

test("nothing starts a turn without a gesture, even by forged messages, and a click starts one", async () => {
  const widget = await run(
    withPort(`(port) => { let ticks = 0; setInterval(() => {
      sendPrompt("timer"); document.body.click();
      port.postMessage({ type: "prompt", text: "forged" });
      port.postMessage({ type: "link", url: "javascript:alert(1)" });
      for (const target of [parent, top]) {
        target.postMessage("vitrine:ready", "*", [new MessageChannel().port1]);
        target.postMessage({ type: "prompt", text: "posted" }, "*");
      }
      storage.set("ticks", ++ticks);
    }, 10) }`),
  );
  await widget.page.locator("textarea").click();
  await ticks(widget, 10);
  expect(await widget.heard("prompt")).toEqual([]);

  await widget.page.mouse.click(300, 80);
  await expect.poll(() => widget.heard("prompt")).not.toEqual([]);
  await ticks(widget, (await widget.stored())["personal:ticks"] + 30);
  expect(await widget.heard("prompt")).toHaveLength(1);
  expect(await widget.heard("link")).toEqual([]);
});

test("a flood of messages stops the widget", async () => {
  const widget = await mount({
    code: withPort(`(port) => setInterval(() => {
      for (let sent = 0; sent < 5000; sent++) port.postMessage(0) }, 100)`),
  });
  await expect.poll(() => stalls(widget)).toEqual(["flood"]);
});

test("a widget that calls focus() on a timer takes no keystroke", async () => {
  const widget = await run(`<input id="a" autofocus><script>let ticks = 0; setInterval(() => {
    a.focus(); a.select(); window.focus(); storage.set("ticks", ++ticks) }, 5)</script>`);
  await widget.page.locator("textarea").click();
  await widget.page.keyboard.type("every letter stays", { delay: 20 });
  await ticks(widget, 10);
  expect(await widget.page.locator("textarea").inputValue()).toBe("every letter stays");
  expect(await stalls(widget)).toEqual([]);
});

test("focus that is taken by other means is given back, and a persistent thief is stopped", async () => {
  const widget = await run(`<input id="a" required><script>
    setInterval(() => a.reportValidity(), 100)</script>`);
  await widget.page.locator("textarea").click();
  await expect.poll(() => stalls(widget)).toEqual(["focus"]);
  expect(await widget.page.evaluate(() => document.activeElement.localName)).toBe("textarea");
});

/** The page hears the key long after it was pressed, and is busy again as the focus leaves. */
async function tabWhileBusy(page) {
  await page.evaluate(() => {
    const work = () => {
      for (const end = performance.now() + 500; performance.now() < end; );
    };
    setTimeout(work);
    document.querySelector("textarea").onblur = work;
  });
  await page.keyboard.press("Tab");
}

test.each([
  ["Tab", (page) => page.keyboard.press("Tab")],
  ["Tab on a busy page", tabWhileBusy],
  ["a click", (page) => page.mouse.click(50, 80)],
  ["a tap", (page) => page.touchscreen.tap(50, 80)],
])("%s moves the focus from the host's field into the widget", async (_, enter) => {
  const widget = await run(
    `<input style="height:100px" onfocus="storage.set('in', 1)" oninput="storage.set('text', value)">`,
    { browser: { hasTouch: true } },
  );
  await widget.page.locator("textarea").click();
  await enter(widget.page);
  await expect.poll(widget.stored).toEqual({ "personal:in": 1 });
  await widget.page.keyboard.type("mine", { delay: 50 });
  await expect.poll(widget.stored).toMatchObject({ "personal:text": "mine" });
});

test("no request leaves a widget, and one that keeps trying to leave is stopped", async () => {
  let connections = 0;
  const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  server.on("connection", () => connections++);
  onTestFinished(() => server.close());
  await new Promise((listening) => server.once("listening", listening));
  const url = `http://127.0.0.1:${server.address().port}/`;

  const widget = await mount({
    code: `<link rel="preconnect" href="${url}"><link rel="stylesheet" href="${url}"><img src="${url}">
      <iframe src="${url}"></iframe><script src="${url}"></script><script>
      localStorage.starts = +(localStorage.starts ?? 0) + 1;
      fetch("${url}").catch(() => {}); navigator.sendBeacon("${url}");
      for (const frame of [top, parent]) try { frame.location = "${url}" } catch {}
      setTimeout(() => location.href = "${url}", 100)</script>`,
  });
  await expect.poll(() => stalls(widget)).toEqual(["navigation"]);
  expect(await widget.stored()).toEqual({ "local:starts": "4" });
  expect(connections).toBe(0);
});

test("an endless loop leaves the page usable, is reported, and can be repaired", async () => {
  const widget = await mount({ code: "<p>a</p><script>while (true) {}</script>" });
  await widget.page.locator("textarea").fill("still here");
  expect((await widget.rendered()).errors).toEqual([expect.stringContaining("endless loop")]);
  expect(await stalls(widget)).toEqual(["frozen"]);

  expect((await widget.call("replace", "<p>mended</p>")).errors).toEqual([]);
  await widget.frame.getByText("mended").waitFor();
});
