import type { CDPSession, Page } from "playwright-core";
import { openBrowser } from "../../scripts/browser.ts";
import { build } from "../../scripts/build.ts";
import { startWidgetHost } from "../../test/support/widget-host.ts";
import type { Benchmark } from "../benchmark.ts";
import { sum } from "../measure.ts";
import { mountSnapshotFrame } from "../snapshot-frame.ts";
import { PACED } from "../turn-cost.ts";

/** At a model's pace 200 KB take a quarter of an hour, so stretches are sampled. */
const STRETCHES = 4;
const STRETCH_CHARS = 40 * PACED.chars;
/** Longer than any write may wait, so that a stretch pays for all of its own. */
const SETTLE_MS = 1200;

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

const MOUNT_VITRINE = `(url) => new Promise((ready) => {
  const host = { onHeight: () => ready() };
  const widget = mountWidget(document.querySelector("main"), {
    url, title: "", theme: { scheme: "light" }, host,
  });
  window.write = (delta) => widget.write(delta);
  write("<p>Orders</p>");
})`;

/** Runs in the page. */
async function stream({ code, chars, everyMs }: { code: string; chars: number; everyMs: number }) {
  for (let at = 0; at < code.length; at += chars) {
    write(code.slice(at, at + chars));
    scrollTo(0, 1e6);
    await new Promise((wake) => setTimeout(wake, everyMs));
  }
}

/** Reads the CPU time of a target's main thread. */
async function clockOf(session: CDPSession) {
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * Number(metrics.find(({ name }) => name === "TaskDuration")?.value);
  };
}

/** Script, style, layout and paint of the page and its widget, scaled to the whole widget. */
async function mainThreadMs(page: Page, code: string): Promise<number> {
  // Only a frame in a process of its own has a session. Otherwise the page's covers it.
  const targets = [page, ...page.mainFrame().childFrames()];
  const sessions = targets.map((target) =>
    page
      .context()
      .newCDPSession(target)
      .catch(() => []),
  );
  const clocks = await Promise.all((await Promise.all(sessions)).flat().map(clockOf));
  const spentMs = async () => sum(await Promise.all(clocks.map((read) => read())));

  let written = 0;
  let sampledMs = 0;
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    const start = Math.round(((stretch + 0.5) * code.length) / STRETCHES - STRETCH_CHARS / 2);
    const skipped = code.slice(written, start);
    await page.evaluate(stream, { code: skipped, chars: skipped.length, everyMs: SETTLE_MS });
    written = start + STRETCH_CHARS;
    const before = await spentMs();
    await page.evaluate(stream, { code: code.slice(start, written), ...PACED });
    await page.waitForTimeout(SETTLE_MS);
    sampledMs += (await spentMs()) - before;
  }
  return (sampledMs * code.length) / (STRETCHES * STRETCH_CHARS);
}

export default {
  description: "the browser's main threads for one paced widget, in ms, beside morphdom snapshots",
  async *run() {
    await build();
    await using browser = await openBrowser();
    const host = await startWidgetHost();
    await using _ = { [Symbol.asyncDispose]: host.stop };

    async function costOf(KB: number, mount: (page: Page) => Promise<unknown>): Promise<number> {
      await using page = await browser.newPage({ viewport: { width: 700, height: 800 } });
      await page.goto(host.url);
      await mount(page);
      return await mainThreadMs(page, sampleWidget(KB * 1000));
    }

    for (const KB of [20, 200]) {
      const url = await host.widgetUrl();
      const ours = await costOf(KB, (page) => page.evaluate(`(${MOUNT_VITRINE})("${url}")`));
      const eager = await costOf(KB, (page) => mountSnapshotFrame(page, 0));
      const throttled = await costOf(KB, (page) => mountSnapshotFrame(page, 50));
      yield {
        KB,
        Vitrine: ours,
        morphdom: eager,
        "morphdom ×": eager / ours,
        "throttled to 50 ms": throttled,
        "throttled ×": throttled / ours,
      };
    }
  },
} satisfies Benchmark;
