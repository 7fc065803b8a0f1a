import { expect, test } from "vitest";
import { useHostPage } from "./host-page.ts";

const { mount, run, widgetUrl } = useHostPage();
const text = (widget) => widget.frame.locator("body").innerText();

test("a new version starts clean, with the same storage, and the old one's timers stop", async () => {
  const version = (name) => `<p id="o"></p><script>const name = "${name}";
    o.append(name, localStorage.by ?? ""); localStorage.by = name;
    setInterval(() => storage.set("ticking", name), 10)</script>`;
  const widget = await mount({ code: version("one") });
  await widget.rendered();
  await widget.finish();
  expect(await text(widget)).toBe("one");

  expect((await widget.call("replace", version("two"))).errors).toEqual([]);
  expect(await text(widget)).toBe("twoone");
  await expect.poll(() => widget.page.frames().length).toBe(3);
  await expect.poll(widget.stored).toEqual({ "local:by": "two", "personal:ticking": "two" });
});

test("a version with errors replaces a good one only by force, and a broken one always", async () => {
  const widget = await run("<p>good</p>");
  const broken = (name) => `<p>${name}</p><script>nope()</script>`;
  expect((await widget.call("replace", broken("first"))).errors).toHaveLength(1);
  expect(await text(widget)).toBe("good");
  await widget.call("replace", broken("forced"), { force: true });
  expect(await text(widget)).toBe("forced");
  await widget.call("replace", broken("next"));
  expect(await text(widget)).toBe("next");
});

test("the good version comes back after one that takes the frame down", async () => {
  const widget = await run("<p>good</p>");
  const { errors } = await widget.call("replace", "<p>bad</p><script>location.reload()</script>");
  expect(errors).toEqual([expect.stringContaining("kept reloading")]);
  await expect.poll(() => text(widget)).toBe("good");
  expect(await widget.heard("stall")).toEqual([]);
});

test("a stored widget's text cannot break out of the wrapper's page", async () => {
  const widget = await mount({ code: "<textarea></script><!--<script> 雪 $& \u2028</textarea>" });
  expect(await widget.frame.locator("textarea").inputValue()).toBe(
    "</script><!--<script> 雪 $& \u2028",
  );
});

test("an expired URL is renewed unseen", async () => {
  const widget = await mount({
    url: await widgetUrl("<p>old</p>", { expires: 1 }),
    renewed: await widgetUrl("<p>here</p>"),
  });
  await widget.rendered();
  expect(await text(widget)).toBe("here");
  expect(await widget.heard("stall")).toEqual([]);
});

test("a page that the URL does not name cannot show the widget, and is told", async () => {
  const url = await widgetUrl("<p>secret</p>", { ancestors: ["https://other.example"] });
  const widget = await mount({ url, renewed: undefined });
  await expect.poll(() => widget.heard("stall")).toMatchObject([{ reason: "unavailable" }]);
  expect(await widget.heard("height")).toEqual([]);
});

test("a frame that the page moves comes back as it was", async () => {
  const widget = await run("<p id='o'></p><script>o.append('streamed')</script>");
  await widget.page.evaluate(() => document.body.append(document.querySelector("main")));
  await expect.poll(() => text(widget)).toBe("streamed");
});

test("a widget's URL also works in a tab of its own", async () => {
  const { page } = await mount();
  const code = `<p id="o"></p><script>
    storage.set("n", 7).then(() => storage.get("n")).then(({ value }) => o.append(value))</script>`;
  await page.goto(await widgetUrl(code));
  await expect.poll(() => page.frameLocator("iframe").locator("#o").textContent()).toBe("7");
});
