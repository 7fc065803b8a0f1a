import { readFileSync } from "node:fs";
import type { Frame, Page } from "playwright-core";
import { openBrowser, widgetFrame } from "../../scripts/browser.ts";
import { fromRoot } from "../../scripts/root.ts";
import type { Benchmark } from "../benchmark.ts";
import { clientOf } from "../client.ts";
import { guest, originOf } from "../guest.ts";
import { medians } from "../measure.ts";
import { newConversation, pageOf, startProduct } from "../product.ts";

const REGIONS = ["North", "South", "East", "West"];

/** A reader's time between opening a menu and choosing from it, on the short side. */
const CHOOSING_MS = 300;

const CASES = [
  [5000, "month"],
  [50_000, "month"],
  [500_000, "month"],
  [50_000, "day"],
] as const;

function dashboard(bucket: "month" | "day"): string {
  const revenue = {
    table: "orders",
    where: [{ column: "region", param: "region" }],
    groupBy: [{ column: "date", bucket }, "channel"],
    measures: [{ op: "sum", expression: "units * unit_price * (1 - discount)" }],
  };
  return `<script type="text/queries">${JSON.stringify({ revenue })}</script>
<select name="region">${REGIONS.map((name) => `<option>${name}</option>`).join("")}</select>
<v-chart type="${bucket === "day" ? "line" : "bar"}" stacked query="revenue"></v-chart>`;
}

function sampleOf(rows: number): File {
  const sample = readFileSync(fromRoot("public/samples/orders.csv"), "utf8");
  const [header, ...lines] = sample.trim().split("\n");
  const repeated = Array.from({ length: rows }, (_, row) => lines[row % lines.length]);
  return new File([[header, ...repeated].join("\n")], "orders.csv");
}

/** From the control's event until the chart has its new shapes and has been laid out. */
function timeRedraw(widget: Frame, region: string): Promise<number> {
  return widget.evaluate<number>(`new Promise((done) => {
    const chart = document.querySelector("v-chart"), select = document.querySelector("select");
    const began = performance.now();
    const observer = new MutationObserver(() => {
      observer.disconnect();
      chart.offsetHeight;
      done(performance.now() - began);
    });
    observer.observe(chart.shadowRoot.firstChild, { childList: true });
    select.value = "${region}";
    select.dispatchEvent(new Event("input", { bubbles: true }));
  })`);
}

function timeFetch(page: Page, url: string): Promise<number> {
  return page.evaluate(async (url) => {
    const began = performance.now();
    await (await fetch(url)).json();
    return performance.now() - began;
  }, url);
}

export default {
  description: "ms from a filter's change until its chart is redrawn, beside the query alone",
  async *run() {
    const guests = [await guest("bare-query", { ORDERS: "Orders" })];
    await using product = await startProduct({ guests });
    await using browser = await openBrowser();
    const [page, bare] = [await product.signIn(browser), await browser.newPage()];
    await bare.goto(originOf(product, "bare-query"));
    // Each is timed from rest, so that the painting and saving after one do not slow the next.
    const rest = () => page.waitForTimeout(CHOOSING_MS);

    for (const [rows, bucket] of CASES) {
      const conversation = await newConversation(product.user);
      await product.user.upload(conversation, sampleOf(rows));
      await clientOf(bare.url()).upload("", sampleOf(rows));
      await product.show(conversation, dashboard(bucket));
      await page.goto(pageOf(product, conversation));
      const menu = widgetFrame(page).locator("select");
      const bar = widgetFrame(page).locator("[data-row]").first();
      const widget = await (await bar.elementHandle())?.ownerFrame();
      if (!widget) throw new Error("The chart was not drawn.");

      let changes = 0;
      const next = () => REGIONS[++changes % REGIONS.length] ?? "";
      const times = await medians(async () => {
        const sudden = await rest().then(() => timeRedraw(widget, next()));
        await rest().then(() => menu.press("Shift"));
        const chosen = await rest().then(() => timeRedraw(widget, next()));
        await menu.blur();
        const query = `/?region=${REGIONS[changes % REGIONS.length]}&bucket=${bucket}`;
        const both = await rest().then(() => timeFetch(bare, query));
        const trip = await rest().then(() => timeFetch(bare, "/"));
        return { "from a menu": chosen, unannounced: sudden, query: both - trip, trip };
      }, 20_000);
      yield { rows, by: bucket, ...times, goal: 1.5 * times.query + times.trip };
    }
  },
} satisfies Benchmark;
