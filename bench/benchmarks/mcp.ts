import { connectMcp } from "../../scripts/mcp-host/client.ts";
import { startScratchService } from "../../scripts/server/scratch.ts";
import type { ShownWidget } from "../../src/protocol/mcp.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { cpuMs, percentile, round } from "../measure.ts";
import { widgetOf } from "../widgets.ts";

const RUNS = 20;
const STORE = { op: "set", scope: "personal", key: "note", value: "Hello" };
const MERMAID = `<pre class="mermaid">graph LR; a --> b</pre><script src="https://cdn.jsdelivr.net/npm/mermaid@11"></script>`;

export default {
  description: `MCP calls through the official client, and exports (${RUNS} each)`,
  async run() {
    const service = await startScratchService();
    await using _ = { [Symbol.asyncDispose]: service.stop };
    const client = await connectMcp(service.url);

    async function call(name: string, input: Record<string, unknown>) {
      const result = await client.callTool({ name, arguments: input });
      if (result.isError) throw new Error(JSON.stringify(result.content));
      return result.structuredContent as unknown as ShownWidget;
    }
    const show = (widget_code: string) => call("show_widget", { title: "Sample", widget_code });

    async function request(path: string, body?: unknown): Promise<string> {
      const headers = { "Content-Type": "application/json" };
      const init = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
      const response = await fetch(`${service.url}/v1/conversations/${path}`, init);
      if (!response.ok) throw new Error(await response.text());
      return response.text();
    }
    const pathOf = async ({ id }: ShownWidget) =>
      `${id}/widgets/${JSON.parse(await request(id)).widgets[0].id}`;

    const rows: Row[] = [];
    async function measure(what: string, work: () => Promise<unknown>): Promise<void> {
      await work();
      const times: number[] = [];
      const cpu = cpuMs(service.pid());
      while (times.length < RUNS) {
        const start = performance.now();
        await work();
        times.push(performance.now() - start);
      }
      const spent = (cpuMs(service.pid()) - cpu) / RUNS;
      rows.push({ call: what, "p50 ms": round(percentile(times, 50)), "CPU ms": round(spent) });
    }

    await measure("tools/list", () => client.listTools(undefined, { cacheMode: "bypass" }));
    for (const kilobytes of [5, 200]) {
      const code = `${widgetOf(kilobytes * 1024)}<p>Last</p>`;
      await measure(`show_widget, ${kilobytes} KB`, () => show(code));
      const { id } = await show(code);
      const edits = [{ old: "<p>Last", new: "<p>Last!" }];
      await measure(`edit_widget, ${kilobytes} KB`, () => call("edit_widget", { id, edits }));
    }
    const plain = await show(widgetOf(5 * 1024));
    const [path, diagram] = [await pathOf(plain), await pathOf(await show(MERMAID))];
    await measure("storage by MCP", () => call("widget_storage", { id: plain.id, call: STORE }));
    await measure("storage by HTTP", () => request(`${path}/storage`, STORE));
    await measure("export, no library", () => request(`${path}/export`));
    await measure("export, Mermaid", () => request(`${diagram}/export`));
    return rows;
  },
} satisfies Benchmark;
