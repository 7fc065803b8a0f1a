import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { version } from "../../package.json";
import type { Caller } from "./caller.ts";
import { registerModelTools } from "./model-tools.ts";
import { registerView } from "./view.ts";
import { registerViewTools } from "./view-tools.ts";

const OPTIONS = {
  instructions:
    "Vitrine shows the user live widgets that you write. Call load_guidelines once, then show_widget.",
  // With no session there is nobody to tell of a change.
  capabilities: { tools: { listChanged: false }, resources: { listChanged: false } },
};

/** Answers one MCP request, whose body has been read, from a caller who has been verified. */
export function serveMcp(caller: Caller, request: Request, parsedBody: unknown): Promise<Response> {
  const handler = createMcpHandler(
    () => {
      const server = new McpServer({ name: "vitrine", version }, OPTIONS);
      registerModelTools(server, caller);
      registerViewTools(server, caller);
      registerView(server, caller);
      return server;
    },
    { maxSubscriptions: 0 },
  );
  return handler.fetch(request, { parsedBody });
}
