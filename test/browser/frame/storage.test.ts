import { expect, test } from "vitest";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { useHostPage } from "./host-page.ts";

const { mount, run } = useHostPage();

test("window.storage has the API of Claude's artifacts", async () => {
  const widget = await run("<p>a</p>");
  const results = await widget.inside(`Promise.all([
    storage.set("todo:1", "milk"), storage.set("todo:1", { n: 2 }, true), storage.get("todo:1"),
    storage.get("todo:1", true), storage.list("todo:"), storage.delete("todo:1"),
    storage.get("todo:1").catch(String), storage.set("big", "雪".repeat(800000)).catch(String),
  ])`);
  expect(results).toEqual([
    { key: "todo:1", value: "milk", shared: false },
    { key: "todo:1", value: { n: 2 }, shared: true },
    { key: "todo:1", value: "milk", shared: false },
    { key: "todo:1", value: { n: 2 }, shared: true },
    { keys: ["todo:1"], prefix: "todo:", shared: false },
    { key: "todo:1", deleted: true, shared: false },
    "Error: Key not found: todo:1",
    "RangeError: A stored value may have at most 1048576 bytes.",
  ]);
});

test("the host's refusal reaches the widget, and so does its silence", async () => {
  const widget = await run("<p>a</p>");
  await widget.page.evaluate(() => {
    window.beforeStorage = (op) =>
      op === "set" ? Promise.reject(new Error("Full.")) : new Promise(() => {});
  });
  expect(await widget.inside(`storage.set("a", 1).catch(String)`)).toBe("Error: Full.");

  await widget.page.clock.install();
  await widget.inside(`void (window.unanswered = storage.get("a").catch(String))`);
  await widget.page.clock.fastForward(LIMITS.storageTimeoutMs);
  expect(await widget.inside("unanswered")).toBe("Error: The call timed out.");
});

test("localStorage, sessionStorage and cookies work from the first line", async () => {
  const widget = await run(
    `<script>var seen = [localStorage.theme, localStorage.getItem("none"), document.cookie];
      localStorage.count = 1; localStorage.removeItem("old"); sessionStorage.setItem("s", 2);
      document.cookie = "a=1; path=/"; document.cookie = "b=2"; document.cookie = "a=; max-age=0";
      seen.push(Object.keys(localStorage), localStorage.length, sessionStorage.s, document.cookie)
    </script><p>a</p>`,
    { stored: { "local:theme": "dark", "local:old": "x" } },
  );
  expect(widget.errors).toEqual([]);
  expect(await widget.inside("seen")).toEqual([
    "dark",
    null,
    "",
    ["theme", "count"],
    2,
    "2",
    "b=2",
  ]);
  await expect.poll(widget.stored).toEqual({ "local:theme": "dark", "local:count": "1" });
});

test("when localStorage cannot be read, the widget runs and overwrites nothing", async () => {
  const widget = await mount({ stored: { "local:notes": "precious" } });
  await widget.page.evaluate(() => {
    window.beforeStorage = (op) => op === "entries" && Promise.reject(new Error("Offline."));
  });
  await widget.write(`<p>a</p><script>localStorage.notes ??= "";
    setTimeout(() => storage.set("ran", true))</script>`);
  await widget.finish();
  await expect.poll(widget.stored).toEqual({ "local:notes": "precious", "personal:ran": true });
});
