import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { openBrowser } from "../../scripts/browser.ts";
import { build as buildProduct } from "../../scripts/build.ts";
import { fromRoot } from "../../scripts/root.ts";
import { startWidgetHost } from "../../test/support/widget-host.ts";
import type { Benchmark } from "../benchmark.ts";

/** The model's pace. At that pace 200 KB take a quarter of an hour, so stretches are sampled. */
const DELTA_CHARS = 12;
const DELTA_MS = 50;
const STRETCHES = 5;
const STRETCH_CHARS = 40 * DELTA_CHARS;
const SETTLE_MS = 400;
const WIDTH = 700;

/** A report of cards and tables, in plain HTML. */
function sampleWidget(bytes: number): string {
  const row = (n: number) =>
    `<tr><td>Region ${n}</td><td><b>${(n * 7919) % 1000}</b> orders</td><td>${n % 97}%</td></tr>`;
  const section = (n: number) =>
    `<section style="border:1px solid #8884;border-radius:8px;padding:12px">` +
    `<h3>Week ${n}</h3><p>Orders rose in <em>most</em> regions, and returns held steady.</p>` +
    `<table>${[1, 2, 3, 4].map((offset) => row(4 * n + offset)).join("")}</table></section>`;
  let code = `<div style="display:grid;grid-template-columns:repeat(3,1fr);gap:8px">`;
  for (let n = 1; code.length < bytes; n++) code += section(n);
  return code;
}

/** The usual recipe: a sandboxed frame that diffs each snapshot in, and reports its height. */
async function morphdomPage(): Promise<string> {
  const morphdom = createRequire(import.meta.url).resolve("morphdom/dist/morphdom-umd.min.js");
  const styles = await build({
    entryPoints: [fromRoot("src/kit/widget.css")],
    bundle: true,
    write: false,
  });
  return `<style>${styles.outputFiles[0]?.text}</style><div id="root"></div>
    <script>${await readFile(morphdom, "utf8")}</script><script>
      onmessage = ({ data }) => {
        morphdom(root, '<div id="root">' + data + "</div>");
      };
      new ResizeObserver(() => parent.postMessage(root.offsetHeight, "*")).observe(root);
    </script>`;
}

const MOUNT_VITRINE = `(url) => new Promise((ready) => {
  const host = { onHeight: () => ready() };
  window.widget = mountWidget(document.querySelector("main"), {
    url, title: "", theme: { scheme: "light" }, host,
  });
  widget.write("<p>Orders</p>");
})`;

const MOUNT_MORPHDOM = `(srcdoc) => new Promise((onload) => {
  const frame = Object.assign(document.createElement("iframe"), {
    sandbox: "allow-scripts", srcdoc, onload, style: "width:100%;border:0",
  });
  let snapshot = "<p>Orders</p>";
  onmessage = ({ data }) => (frame.style.height = Math.min(data, 4000) + "px");
  window.widget = { write: (delta) => frame.contentWindow.postMessage((snapshot += delta), "*") };
  document.querySelector("main").append(frame);
})`;

const SKIP = `async (code) => {
  widget.write(code);
  await new Promise((wake) => setTimeout(wake, ${SETTLE_MS}));
}`;

const STREAM = `async (code) => {
  for (let at = 0; at < code.length; at += ${DELTA_CHARS}) {
    widget.write(code.slice(at, at + ${DELTA_CHARS}));
    scrollTo(0, 1e6);
    await new Promise((wake) => setTimeout(wake, ${DELTA_MS}));
  }
}`;

const invoke = (page: Page, source: string, argument: string) =>
  page.evaluate(`(${source})(${JSON.stringify(argument)})`);

/**
 * CPU milliseconds of the main thread of the widget's process (script, style, layout and paint),
 * scaled from evenly spaced stretches to the whole widget.
 */
async function mainThreadMs(browser: Browser, url: string, mount: [string, string], code: string) {
  await using page = await browser.newPage({ viewport: { width: WIDTH, height: 800 } });
  await page.goto(url);
  await invoke(page, ...mount);
  const [frame] = page.mainFrame().childFrames();
  const session = await page.context().newCDPSession(frame ?? page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function spentMs(): Promise<number> {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * Number(metrics.find(({ name }) => name === "TaskDuration")?.value);
  }

  let written = 0;
  let sampledMs = 0;
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    const start = Math.round(((stretch + 0.5) * code.length) / STRETCHES - STRETCH_CHARS / 2);
    await invoke(page, SKIP, code.slice(written, start));
    written = start + STRETCH_CHARS;
    const before = await spentMs();
    await invoke(page, STREAM, code.slice(start, written));
    sampledMs += (await spentMs()) - before;
  }
  return (sampledMs * code.length) / (STRETCHES * STRETCH_CHARS);
}

async function run() {
  await buildProduct();
  await using browser = await openBrowser();
  const host = await startWidgetHost();
  const rows = [];
  try {
    for (const kilobytes of [20, 200]) {
      const time = async (...mount: [string, string]) =>
        Math.round(await mainThreadMs(browser, host.url, mount, sampleWidget(kilobytes * 1024)));
      const vitrineMs = await time(MOUNT_VITRINE, await host.widgetUrl());
      const morphdomMs = await time(MOUNT_MORPHDOM, await morphdomPage());
      rows.push({ kilobytes, vitrineMs, morphdomMs, ratio: +(vitrineMs / morphdomMs).toFixed(2) });
    }
  } finally {
    await host.stop();
  }
  return rows;
}

export default {
  description: "the browser's main thread for one streamed widget, beside morphdom snapshots",
  run,
} satisfies Benchmark;
