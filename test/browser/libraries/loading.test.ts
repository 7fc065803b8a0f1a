import { expect, test } from "vitest";
import { useHostPage } from "../frame/host-page.ts";
import { CDNJS, inline, JSDELIVR, LIBRARY_WIDGETS, module, script } from "./widgets.ts";

const { mount, widgetUrl } = useHostPage();
const OUT = `<output id="out">…</output>`;

/** An empty widget whose requests are recorded. Third parties are answered here, in the browser. */
async function watched(options?) {
  const widget = await mount(options);
  const files = [];
  const thirdParties = [];
  await widget.page.context().route(/^https?:/, (route) => {
    const { hostname, pathname, href } = new URL(route.request().url());
    if (hostname.endsWith("localhost")) {
      if (pathname.startsWith("/libraries/")) files.push(pathname.slice("/libraries/".length));
      return route.continue();
    }
    thirdParties.push(href);
    return route.fulfill({ contentType: "text/javascript", body: "var L = 'from the CDN'" });
  });
  async function run(code) {
    await widget.page.evaluate((code) => {
      for (const piece of code.match(/[\s\S]{1,11}/g)) window.widget.write(piece);
    }, OUT + code);
    return (await widget.finish()).errors;
  }
  return { ...widget, run, files, thirdParties, out: () => widget.inside("out.value") };
}

test.each(LIBRARY_WIDGETS)("runs %s", async (_, code, expected) => {
  const widget = await watched();
  expect(await widget.run(code)).toEqual([]);
  await expect.poll(widget.out).toBe(expected);
  expect(await widget.heard("error")).toEqual([]);
  expect(widget.thirdParties).toEqual([]);
});

test("a slow library, its plugin and the code that uses both run in order, after all markup", async () => {
  const widget = await watched();
  const { promise: released, resolve: release } = Promise.withResolvers();
  await widget.page.route("**/chart.js/global.js", (route) =>
    released.then(() => route.continue()),
  );
  const errors =
    widget.run(`${inline("var order = [late.id]; function go() { order.push('onload') }")}
    ${script(`${CDNJS}/Chart.js/4.4.1/chart.umd.js`, 'onload="go()"')}
    ${script(`${JSDELIVR}/chartjs-plugin-datalabels@2`)}
    ${inline("Chart.register(ChartDataLabels); out.value = [...order, typeof window.go]")}
    <p id="late">Last</p>`);
  await widget.frame.getByText("Last").waitFor();
  await expect.poll(() => widget.files).toContain("chartjs-plugin-datalabels/global.js");
  release();
  expect(await errors).toEqual([]);
  expect(await widget.out()).toBe("late,onload,function");
});

test("a library starts to load while the widget streams, and runs only at the end", async () => {
  const widget = await watched();
  await widget.write(`${OUT}<script src="${JSDELIVR}/d3@7"`);
  await expect.poll(() => widget.files).toEqual(["d3/global.js"]);
  await widget.write("></script>");
  expect(await widget.inside("typeof d3")).toBe("undefined");
  await widget.finish();
  expect(await widget.inside("typeof d3")).toBe("object");
});

test("a second widget on the page downloads nothing again", async () => {
  const code = `<p>Widget</p>${script(`${JSDELIVR}/katex`)}${module(`import "three/addons/postprocessing/RenderPass.js"; katex.version`)}`;
  const widget = await watched();
  await widget.run(code);
  const first = [...widget.files];
  const report = await widget.page.evaluate(
    (url) => {
      const host = { storage: async () => ({ entries: [] }) };
      const container = document.querySelector("main");
      return mountWidget(container, { url, title: "Two", theme: { scheme: "light" }, host })
        .rendered;
    },
    await widgetUrl(code),
  );
  expect(report.errors).toEqual([]);
  expect(first).toHaveLength(5);
  expect(widget.files).toEqual(first);
});

test("a frame loads its libraries itself when the page may not fetch them", async () => {
  const widget = await watched();
  await widget.page.evaluate(() => {
    const policy = { httpEquiv: "Content-Security-Policy", content: "connect-src 'none'" };
    document.head.append(Object.assign(document.createElement("meta"), policy));
  });
  const errors = await widget.run(
    `${script(`${JSDELIVR}/katex`)}${module(`
    import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
    import { Pass } from "three/addons/postprocessing/Pass.js";
    out.value = [typeof katex, new RenderPass() instanceof Pass];`)}`,
  );
  expect(errors).toEqual([]);
  expect(await widget.out()).toBe("object,true");
});

test.each([
  ["a script", script("https://unpkg.com/leaflet") + inline("L.map('out')")],
  ["a bare host", script("https://leaflet.example") + inline("L.map('out')")],
  ["a stylesheet", `<link rel="stylesheet" href="https://unpkg.com/leaflet/dist/leaflet.css">`],
  ["an import by URL", module(`import { map } from "https://esm.sh/leaflet"; map()`)],
  ["a bare import", module(`import { map } from "leaflet"; map()`)],
  ["a dynamic import", module(`await import("https://esm.sh/leaflet")`)],
  ["a computed import", module(`await import("https://esm.sh/" + "leaflet")`)],
  ["an add-on", module(`import "three/addons/leaflet.js"`)],
])("a library that we do not serve, as %s, gives one error that lists ours", async (_, code) => {
  const widget = await watched();
  const errors = await widget.run(code);
  await expect
    .poll(async () => errors.concat(...(await widget.heard("error"))))
    .toEqual([expect.stringMatching(/leaflet\S* is not available.*chart\.js.*d3, three/)]);
  expect(widget.thirdParties).toEqual([]);
});

test.each([
  ["a script", script(`${JSDELIVR}/d3`) + inline("d3.sum([])")],
  ["a module", module(`import { sum } from "d3"; sum([])`)],
  ["a part of the runtime", `<script type="text/queries">{}</script>`],
])("our own library, as %s that fails to download, is no fault of the code", async (_, code) => {
  const widget = await watched();
  await widget.page.context().route("**/libraries/**", (route) => route.abort());
  expect(await widget.run(code)).toEqual([]);
  await expect.poll(() => widget.heard("stall")).toMatchObject([{ reason: "unavailable" }]);
});

test("a widget still runs when the dialogs fail to download", async () => {
  const widget = await watched();
  await widget.page.context().route("**/libraries/**", (route) => route.abort());
  expect(await widget.run(inline(`out.textContent = confirm("Sure?")`))).toEqual([]);
  expect([await widget.out(), await widget.heard("stall")]).toEqual(["false", []]);
});

test("the CDN flag allows the four CDNs and no other host, and our copies still come first", async () => {
  const widget = await watched({ url: await widgetUrl(undefined, { cdn: true }) });
  const allowed = [CDNJS, JSDELIVR, "https://unpkg.com", "https://esm.sh"].map(
    (cdn) => `${cdn}/leaflet`,
  );
  const scripts = [...allowed, `${JSDELIVR}/d3@7`, "https://example.org/other.js"].map((url) =>
    script(url),
  );
  const errors = await widget.run(scripts.join("") + inline("out.value = [L, typeof d3.sum]"));
  expect(await widget.out()).toBe("from the CDN,function");
  expect(new Set(widget.thirdParties)).toEqual(new Set(allowed));
  expect(errors).toEqual([expect.stringContaining("example.org/other.js is not available")]);
});
