import { readFileSync } from "node:fs";
import type { Frame } from "playwright-core";
import { openBrowser } from "../../scripts/browser.ts";
import { fromRoot } from "../../scripts/root.ts";
import { showWidget } from "../../scripts/scripted-model/reply.ts";
import { newConversation } from "../../scripts/server/ask.ts";
import { startScratchService } from "../../scripts/server/scratch.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { percentile, round } from "../measure.ts";

const CHANGES = 40;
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
  description: `a filter change until its chart is redrawn, beside the query alone (median of ${CHANGES})`,
  async run() {
    const service = await startScratchService();
    await using _ = { [Symbol.asyncDispose]: service.stop };
    await using browser = await openBrowser();
    const results: Row[] = [];
    for (const rows of [2000, 50_000, 500_000]) {
      const conversation = await newConversation(service.url);
      const path = `${service.url}/v1/conversations/${(await conversation.read()).id}`;
      const body = new FormData();
      body.set("file", sampleOf(rows));
      await (await fetch(`${path}/files`, { method: "POST", body })).text();
      service.model.enqueue([showWidget("Orders", CODE)]);
      await (await conversation.ask("Chart it")).text();
      const queries = `${path}/widgets/${(await conversation.read()).widgets[0]?.id}/queries`;

      await using page = await browser.newPage();
      await page.goto(conversation.page);
      const bar = page.frameLocator(".card iframe").frameLocator("iframe").locator("[data-row]");
      const widget = await (await bar.first().elementHandle())?.ownerFrame();
      if (!widget) throw new Error("The chart was not drawn.");

      const times: Record<string, number>[] = [];
      for (let change = 1; change <= CHANGES; change++) {
        const region = REGIONS[change % REGIONS.length] ?? "";
        const redraw = await timeRedraw(widget, region);
        // Painting, and saving the controls, must not slow the other three.
        await page.waitForTimeout(200);
        times.push({
          redraw,
          bridge: await timeBridge(widget, region),
          query: await timeFetch(page.mainFrame(), queries, {
            name: "monthly",
            params: { region },
          }),
          trip: await timeFetch(page.mainFrame(), `${service.url}/health`),
        });
      }
      const median = (name: string) =>
        percentile(
          times.map((time) => time[name] ?? 0),
          50,
        );
      results.push({
        rows,
        "redraw ms": round(median("redraw")),
        "query from the widget ms": round(median("bridge")),
        "query over HTTP ms": round(median("query")),
        "round trip ms": round(median("trip")),
        "goal ms": round(1.5 * (median("query") - median("trip")) + median("trip")),
      });
    }
    return results;
  },
} satisfies Benchmark;
