import { RESOURCE_MIME_TYPE, registerAppResource } from "@modelcontextprotocol/ext-apps/server";
import type { McpServer } from "@modelcontextprotocol/server";
import page from "../../dist/hosts/mcp.txt";
import { settingsOf } from "../durable/settings.ts";
import { CDN_ORIGINS } from "../protocol/libraries.ts";
import type { ServedView } from "../protocol/mcp.ts";
import { librarySources, selfContainedPage } from "../protocol/widget-policy.ts";
import { widgetOriginFor } from "../protocol/widget-url.ts";
import type { Caller } from "./caller.ts";

export const VIEW_URI = "ui://vitrine/widget.html";

/** One page for every widget. It holds the wrapper itself, since a host may let it frame nothing. */
export function registerView(server: McpServer, { env, policy }: Caller): void {
  const { cdn, brand } = policy;
  const { origin } = new URL(widgetOriginFor(settingsOf(env).WIDGET_ORIGIN, "libraries"));
  const served: ServedView = { origin, cdn, brand: brand ?? undefined };
  const csp = { resourceDomains: [origin, ...(cdn ? CDN_ORIGINS : [])] };
  const _meta = { ui: { csp, prefersBorder: true } };
  registerAppResource(server, "Widget", VIEW_URI, { _meta }, () => {
    // The page brings our own CSP too, so a lax host gives a widget no more than we do.
    const text = selfContainedPage(page, librarySources(origin, cdn), served);
    return { contents: [{ uri: VIEW_URI, mimeType: RESOURCE_MIME_TYPE, text, _meta }] };
  });
}
