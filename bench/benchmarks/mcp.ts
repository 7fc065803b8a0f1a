import { connectMcp } from "../../scripts/mcp-host/client.ts";
import type { ShownWidget } from "../../src/protocol/mcp.ts";
import type { Benchmark } from "../benchmark.ts";
import { startProduct } from "../product.ts";
import { widgetOf } from "../widgets.ts";

const STORE = { op: "set", scope: "personal", key: "note", value: "Hello" };

export default {
  description: "MCP calls through the official client",
  async *run() {
    await using product = await startProduct();
    const client = await connectMcp(product.url, product.token);

    async function call(name: string, input: Record<string, unknown>) {
      const result = await client.callTool({ name, arguments: input });
      if (result.isError) throw new Error(JSON.stringify(result.content));
      return result.structuredContent as unknown as ShownWidget;
    }

    for (const KB of [20, 200]) {
      const widget = { title: "Sample", widget_code: `${widgetOf(KB * 1000)}<p>Last</p>` };
      const { id } = await call("show_widget", widget);
      const inputs = {
        show_widget: widget,
        edit_widget: { id, edits: [{ old: "<p>Last", new: "<p>Last!" }] },
        widget_storage: { id, call: STORE },
      };
      for (const [tool, input] of Object.entries(inputs)) {
        yield { tool, KB, ...(await product.usualCostOf(() => call(tool, input))) };
      }
    }
  },
} satisfies Benchmark;
