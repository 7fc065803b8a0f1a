import { readFileSync } from "node:fs";
import type { Frame } from "playwright-core";
import { openBrowser, widgetFrame } from "../../scripts/browser.ts";
import { fromRoot } from "../../scripts/root.ts";
import type { Benchmark } from "../benchmark.ts";
import { medians } from "../measure.ts";
import { newConversation, pageOf, startProduct } from "../product.ts";

const REGIONS = ["North", "South", "East", "West"];

const monthly = {
  table: "orders",
  where: [{ column: "region", param: "region" }],
  groupBy: [{ column: "date", bucket: "month" }, "channel"],
  measures: [{ op: "sum", expression: "units * unit_price * (1 - discount)" }],
};

const CODE = `<script type="text/queries">${JSON.stringify({ monthly })}</script>
<select name="region">${REGIONS.map((name) => `<option>${name}</option>`).join("")}</select>
<v-chart type="bar" stacked query="monthly"></v-chart>`;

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

function timeBridge(widget: Frame, region: string): Promise<number> {
  return widget.evaluate<number>(`(async () => {
    const began = performance.now();
    await vitrine.query("monthly", { region: "${region}" });
    return performance.now() - began;
  })()`);
}

function timeFetch(page: Frame, url: string, body?: object): Promise<number> {
  const headers = { "Content-Type": "application/json" };
  const init = body && { method: "POST", headers, body: JSON.stringify(body) };
  return page.evaluate<number>(`(async () => {
    const began = performance.now();
    const response = await fetch("${url}", ${JSON.stringify(init)});
    if (!response.ok) throw new Error(await response.text());
    await response.json();
    return performance.now() - began;
  })()`);
}

export default {
  description: "ms from a filter's change until its chart is redrawn, beside the query alone",
  async *run() {
    await using product = await startProduct();
    await using browser = await openBrowser();
    const page = await product.signIn(browser);
    // Each is timed from rest, so that the painting and saving after one do not slow the next.
    const rest = () => page.waitForTimeout(200);
    for (const rows of [5000, 50_000, 500_000]) {
      const conversation = await newConversation(product.user);
      await product.user.upload(conversation, sampleOf(rows));
      const queries = `${await product.show(conversation, CODE)}/queries`;
      await page.goto(pageOf(product, conversation));
      const bar = widgetFrame(page).locator("[data-row]").first();
      const widget = await (await bar.elementHandle())?.ownerFrame();
      if (!widget) throw new Error("The chart was not drawn.");

      let changes = 0;
      const times = await medians(async () => {
        const region = REGIONS[++changes % REGIONS.length] ?? "";
        const query = { name: "monthly", params: { region } };
        return {
          redraw: await rest().then(() => timeRedraw(widget, region)),
          "query from the widget": await rest().then(() => timeBridge(widget, region)),
          "query over HTTP": await rest().then(() => timeFetch(page.mainFrame(), queries, query)),
          "round trip": await rest().then(() => timeFetch(page.mainFrame(), "/health")),
        };
      }, 8000);
      yield { rows, ...times };
    }
  },
} satisfies Benchmark;
