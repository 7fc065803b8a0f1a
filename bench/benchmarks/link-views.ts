import type { Benchmark } from "../benchmark.ts";
import { clientOf } from "../client.ts";
import { guest, originOf } from "../guest.ts";
import { repeat } from "../measure.ts";
import { startProduct } from "../product.ts";

const AT_ONCE = 32;
const VIEWS = 10_000;

export default {
  description: "views of a link that uses no state: their rate, R2 reads and object calls",
  async *run() {
    const counted = { ...(await guest("views")), r2Buckets: { WIDGETS: "vitrine-widgets" } };
    await using product = await startProduct({ guests: [await guest("hono"), counted] });
    const viewer = clientOf(product.url);
    const page = await product.share("<p>A widget that keeps nothing.</p>".repeat(150));

    const document = (await viewer.json(`${page}/widget`)).url;
    const bare = originOf(product, "hono");
    const targets = {
      "bare Hono route": `${bare}/20`,
      page,
      "widget document": document,
      "bare Hono route, as long": `${bare}/${(await viewer.text(document)).length}`,
    };
    for (const [request, url] of Object.entries(targets)) {
      await repeat(VIEWS / 10, AT_ONCE, () => viewer.text(url));
      const cost = await product.costOf(() => repeat(VIEWS, AT_ONCE, () => viewer.text(url)));
      yield { request, "a second": (1000 * VIEWS) / cost.ms, "CPU ms": cost["CPU ms"] / VIEWS };
    }

    const countedPage = page.replace("localhost", "app.views.localhost");
    async function view(): Promise<void> {
      const [, url = ""] =
        /(http:\/\/[^/]+\/w\/.*?)&quot;/.exec(await viewer.text(countedPage)) ?? [];
      await viewer.text(url.replaceAll("&amp;", "&"));
    }
    for (const views of [VIEWS / 10, VIEWS]) {
      const { ms } = await product.costOf(() => repeat(views, AT_ONCE, view));
      const counts = await clientOf(countedPage).json("/counts");
      yield {
        request: `${views} pages with documents`,
        "a second": (1000 * views) / ms,
        ...counts,
      };
    }
  },
} satisfies Benchmark;
