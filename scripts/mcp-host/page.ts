// A chat's side of MCP Apps, on the official AppBridge. It runs in the browser.
import type { CallToolResult } from "@modelcontextprotocol/client";
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

declare function callTool(params: unknown): Promise<CallToolResult>;

const frame = document.body.appendChild(document.createElement("iframe"));
frame.sandbox = "allow-scripts allow-forms";
frame.style.cssText = "width:100%;max-width:720px;height:0;border:0";

const bridge = new AppBridge(
  null,
  { name: "Test host", version: "1" },
  { openLinks: {}, serverTools: {}, message: { text: {} }, updateModelContext: { text: {} } },
  { hostContext: { theme: "light" } },
);

/** What the view has asked of the chat. */
const heard: unknown[] = [];
async function hear(params: unknown) {
  heard.push(params);
  return {};
}
bridge.onmessage = bridge.onopenlink = bridge.onupdatemodelcontext = hear;
bridge.oncalltool = (params) => callTool(params);
bridge.onsizechange = ({ height }) => frame.style.setProperty("height", `${height}px`);

async function openView(url: string): Promise<void> {
  const view = frame.contentWindow as Window;
  const { promise, resolve } = Promise.withResolvers();
  bridge.oninitialized = resolve;
  await bridge.connect(new PostMessageTransport(view, view));
  frame.src = url;
  await promise;
}

Object.assign(window, { bridge, heard, openView });
