import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Client } from "@modelcontextprotocol/client";
import type { McpUiResourceMeta } from "@modelcontextprotocol/ext-apps";
import { getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Page } from "playwright-core";
import { bundleText } from "../build/text.ts";
import { fromRoot } from "../root.ts";

/** Makes `page` an MCP Apps host that shows the view of a tool. It gets `bridge` and `heard`. */
export async function openMcpHost(page: Page, client: Client, toolName: string): Promise<void> {
  const { html, policy } = await viewOf(client, toolName);
  // A real server, since a browser lets no page that a test has made up load from loopback.
  const server = createServer(({ url }, response) => {
    response.setHeader("Content-Type", "text/html");
    if (url === "/view") response.setHeader("Content-Security-Policy", policy);
    response.end(url === "/view" ? html : "<!doctype html><body>");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  page.once("close", () => server.close());

  await page.exposeFunction("callTool", client.callTool.bind(client));
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const content = await bundleText(fromRoot("scripts/mcp-host/page.ts"), { format: "iife" });
  await page.addScriptTag({ content });
  await page.evaluate(`openView("/view")`);
}

async function viewOf(client: Client, toolName: string) {
  const tool = (await client.listTools()).tools.find(({ name }) => name === toolName);
  const uri = getToolUiResourceUri(tool ?? {}) ?? "";
  const [view] = (await client.readResource({ uri })).contents;
  if (!view || !("text" in view)) throw new Error(`${toolName} has no view.`);
  const { csp } = (view._meta?.ui ?? {}) as McpUiResourceMeta;
  const sources = ["'unsafe-inline'", ...(csp?.resourceDomains ?? [])].join(" ");
  // A strict host: no eval, no `blob:`, no frame, no connection and no base.
  const policy = `default-src 'none'; script-src ${sources}; style-src ${sources}; base-uri 'none'`;
  return { html: view.text, policy };
}
