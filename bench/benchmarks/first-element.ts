import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { openBrowser } from "../../scripts/browser.ts";
import { type Cue, call, pause, rawCall, text } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark } from "../benchmark.ts";
import { guest, originOf } from "../guest.ts";
import { median, sum } from "../measure.ts";
import { type Product, startProduct } from "../product.ts";
import { mountSnapshotFrame } from "../snapshot-frame.ts";
import { PACED } from "../turn-cost.ts";

const RUNS = 5;
const FIRST_TOKEN_MS = 1000;
const FIRST = "<h3>Savings <output id=first>$10,000</output>";
const REST = "</h3><div class=v-grid><label>Years <input type=range name=years></label></div>";

const now = () => performance.timeOrigin + performance.now();
const paced = (block: ReturnType<typeof call>) => ({
  blocks: [pause(FIRST_TOKEN_MS), block],
  pace: PACED,
});

/** Runs in every frame, and logs the time at which the first element is whole and on screen. */
function watch(): void {
  const element = document.getElementById("first");
  if (element?.textContent !== "$10,000") return void requestAnimationFrame(watch);
  new IntersectionObserver(([entry]) => {
    if (entry?.isIntersecting) console.info(performance.timeOrigin + performance.now());
  }).observe(element);
}

/** Runs in the usual recipe's page, and passes on the widget's code as it arrives. */
function askOnEnter(): void {
  window.onkeydown = async () => {
    const { body } = await fetch("/", { method: "POST", body: "Show it." });
    let [events, written] = ["", ""];
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      events += chunk;
      const deltas = events.matchAll(/"inputTextDelta":(".*")}\n/g);
      const input = Array.from(deltas, ([, delta = ""]) => JSON.parse(delta)).join("");
      const code = /"widget_code":"([^"]*)/.exec(input)?.[1] ?? "";
      write(code.slice(written.length));
      written = code;
    }
  };
}

async function timeFirstElement(product: Product, page: Page, fields: object) {
  let finishedAt = 0;
  const finished: Cue = { type: "wait", until: async () => (finishedAt = now()) };
  const opening = JSON.stringify({ ...fields, title: "Savings", widget_code: FIRST }).slice(0, -2);
  const widget = rawCall("show_widget", opening, finished, `${REST}"}`);
  product.model.enqueue(paced(widget), [text("Finished.")]);

  await page.getByRole("textbox", { name: "Message" }).fill("Show it.");
  const shown = page.waitForEvent("console", (message) => message.type() === "info");
  const sentAt = now();
  await page.keyboard.press("Enter");
  const shownAt = Number((await shown).text());
  await page.waitForTimeout(FIRST_TOKEN_MS);
  return { sinceSend: shownAt - sentAt, sinceFinished: shownAt - finishedAt };
}

async function gzippedScriptKb(product: Product, page: Page): Promise<number> {
  await page.goto(product.url, { waitUntil: "networkidle" });
  const urls = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
  const scripts = urls.filter((url) => url.endsWith(".js")).map((url) => product.user.text(url));
  return sum((await Promise.all(scripts)).map((script) => gzipSync(script).length)) / 1000;
}

export default {
  description: `from Send to the first visible element, with ${FIRST_TOKEN_MS} ms to a first token`,
  async *run() {
    await using product = await startProduct({ guests: [await guest("usual-flow")] });
    await using browser = await openBrowser();
    const page = await product.signIn(browser);
    await page.addInitScript(`(${watch})()`);

    async function vitrine() {
      await page.goto(product.url);
      return timeFirstElement(product, page, {});
    }
    async function usualFlow() {
      await page.goto(originOf(product, "usual-flow"));
      await mountSnapshotFrame(page, 50);
      await page.evaluate(askOnEnter);
      product.model.enqueue(paced(call("load_guidelines", { modules: ["interactive"] })));
      return timeFirstElement(product, page, { i_have_seen_guidelines: true });
    }
    async function timesOf(flow: typeof vitrine) {
      const runs = [];
      while (runs.length < RUNS) runs.push(await flow());
      return {
        "after Send ms": median(runs.map((run) => run.sinceSend)),
        "after the model ms": median(runs.map((run) => run.sinceFinished)),
      };
    }

    const scriptKb = await gzippedScriptKb(product, page);
    const [ours, usual] = [await timesOf(vitrine), await timesOf(usualFlow)];
    yield { flow: "Vitrine", ...ours, "gzipped script KB": scriptKb };
    yield { flow: "usual", ...usual, "×": usual["after Send ms"] / ours["after Send ms"] };
  },
} satisfies Benchmark;
