import type { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { READ_TOOL, STORAGE_TOOL } from "../protocol/mcp.ts";
import { StorageCall } from "../protocol/storage.ts";
import type { Caller } from "./caller.ts";
import { guarded, saying } from "./results.ts";
import { WidgetId, widgetNamed } from "./widgets.ts";

const READ = {
  description:
    "Gives a widget's source. Use it before an edit only when you cannot tell the source from this chat.",
  inputSchema: z.object({ id: WidgetId, version: z.int().positive().optional() }),
  annotations: { readOnlyHint: true, openWorldHint: false },
};

const STORAGE = {
  description: "For the widget's view alone: one call on its storage.",
  inputSchema: z.object({ id: WidgetId, call: StorageCall }),
  annotations: { openWorldHint: false },
  _meta: { ui: { visibility: ["app"] } },
};

/** The view holds no credential and has no network, so it asks through its host. */
export function registerViewTools(server: McpServer, caller: Caller): void {
  server.registerTool(
    READ_TOOL,
    READ,
    guarded(async ({ id, version }) => {
      const { conversation } = await widgetNamed(caller, { id });
      const widget = await conversation.guestWidget();
      return saying((await conversation.widget(widget.id, version, caller.viewer)).code);
    }),
  );
  server.registerTool(
    STORAGE_TOOL,
    STORAGE,
    guarded(async ({ id, call }) => {
      const { conversation } = await widgetNamed(caller, { id });
      const widget = await conversation.guestWidget();
      return saying(JSON.stringify(await conversation.callStorage(widget.id, call)));
    }),
  );
}
