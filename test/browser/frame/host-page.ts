import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll } from "vitest";
import { openBrowser, widgetFrame } from "../../support/browser.ts";
import { startWidgetHost } from "../../support/widget-host.ts";

/** Runs in the page: mounts a widget on a host that records what it hears and stores in a Map. */
function mountInPage({ url, renewed, height, scheme, stored }) {
  const heard = { prompt: [], data: [], link: [], height: [], error: [], phase: [], stall: [] };
  const store = new Map(Object.entries(stored));
  const storage = async ({ op, scope, key, value, prefix = "" }) => {
    await window.beforeStorage?.(op, value);
    const id = `${scope}:${key}`;
    if (op === "get") return { value: store.get(id) };
    if (op === "delete") return { deleted: store.delete(id) };
    if (op === "set") return store.set(id, value) && {};
    const entries = [...store]
      .filter(([id]) => id.startsWith(`${scope}:${prefix}`))
      .map(([id, value]) => [id.slice(scope.length + 1), value]);
    return op === "list" ? { keys: entries.map(([key]) => key) } : { entries };
  };
  const host = { storage, renewUrl: async () => renewed };
  for (const [name, values] of Object.entries(heard)) {
    host[`on${name[0].toUpperCase()}${name.slice(1)}`] = (value) => values.push(value);
  }
  const options = { url, title: "Test", theme: { scheme }, height, host };
  Object.assign(window, {
    heard,
    store,
    widget: mountWidget(document.querySelector("main"), options),
  });
}

/** One widget Worker and one browser for the file that calls it, and a new page for each widget. */
export function useHostPage() {
  let host: Awaited<ReturnType<typeof startWidgetHost>>;
  let browser: Browser;
  beforeAll(async () => {
    [host, browser] = await Promise.all([startWidgetHost(), openBrowser()]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => Promise.all([browser?.close(), host?.stop()]));

  /** Without a `url` or `code`, an empty wrapper to stream into. */
  async function mount({ code, url, browser: settings, ...options } = {}) {
    const page = await browser.newPage(settings);
    await page.goto(host.url);
    url ??= await host.widgetUrl(code);
    await page.evaluate(mountInPage, {
      url,
      renewed: url,
      scheme: "light",
      stored: {},
      ...options,
    });
    const call = (method, ...args) =>
      page.evaluate(([method, args]) => widget[method](...args), [method, args]);
    const frame = widgetFrame(page);
    return {
      page,
      frame,
      call,
      write: (code) => call("write", code),
      finish: () => call("finish"),
      rendered: () => page.evaluate(() => widget.rendered),
      heard: (name) => page.evaluate((name) => heard[name], name),
      stored: () => page.evaluate(() => Object.fromEntries(store)),
      height: () => page.evaluate(() => document.querySelector("iframe").offsetHeight),
      /** Evaluates inside the widget. Like all of Playwright's reading, it counts as a gesture. */
      async inside(code) {
        const root = await frame.locator("html").elementHandle();
        return (await root.ownerFrame()).evaluate(code);
      },
    };
  }

  /** Streams the whole of `code` in small pieces, and runs it. */
  async function run(code, options?) {
    const widget = await mount(options);
    const report = await widget.page.evaluate((code) => {
      for (let at = 0; at < code.length; at += 7) widget.write(code.slice(at, at + 7));
      return widget.finish();
    }, code);
    return { ...widget, ...report, height: widget.height, reportedHeight: report.height };
  }

  return { mount, run, widgetUrl: (code?, grant?) => host.widgetUrl(code, grant) };
}
