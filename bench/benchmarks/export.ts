import type { Benchmark } from "../benchmark.ts";
import { newConversation, startProduct } from "../product.ts";
import { widgetOf } from "../widgets.ts";

const WIDGETS = {
  "20 KB": widgetOf(20_000),
  "200 KB": widgetOf(200_000),
  Mermaid: `<pre class="mermaid">graph LR; a --> b</pre><script src="https://cdn.jsdelivr.net/npm/mermaid@11"></script>`,
};

export default {
  description: "a widget's export as one file",
  async *run() {
    await using product = await startProduct();
    for (const [widget, code] of Object.entries(WIDGETS)) {
      const path = await product.show(await newConversation(product.user), code);
      yield { widget, ...(await product.usualCostOf(() => product.user.text(`${path}/export`))) };
    }
  },
} satisfies Benchmark;
