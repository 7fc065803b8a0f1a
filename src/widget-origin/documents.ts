import wrapper from "../../dist/frame/wrapper.txt";
import tab from "../../dist/hosts/tab.txt";
import { type ServedWidget, WRAPPER_REFUSED } from "../protocol/bridge.ts";
import { CDN_ORIGINS } from "../protocol/libraries.ts";
import { librarySources, widgetData, widgetPolicy } from "../protocol/widget-policy.ts";
import type { WidgetGrant } from "../protocol/widget-url.ts";

const HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  // A deleted or expired widget must not live on in a cache.
  "Cache-Control": "no-store",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "X-DNS-Prefetch-Control": "off",
  "X-Robots-Tag": "noindex",
};

/** The wrapper, with a stored version's `code` inside it as data, or empty for streaming. */
export function widgetDocument(request: Request, grant: WidgetGrant, code?: string): Response {
  const { origin } = new URL(request.url);
  // In a tab of its own there is no host to greet, so the page must be one.
  const page = request.headers.get("Sec-Fetch-Dest") === "document" ? tab : wrapper;
  const served: ServedWidget = { origin, cdn: grant.cdn, code };
  const reachable = grant.cdn ? CDN_ORIGINS.map((cdn) => `"${cdn}/*"`) : [];
  return new Response(page + widgetData(served), {
    headers: {
      ...HEADERS,
      "Content-Security-Policy": contentPolicyOf(origin, grant),
      // A CSP stops neither WebRTC nor preconnect. In Chromium, this does.
      "Connection-Allowlist": `(${["response-origin", ...reachable].join(" ")})`,
    },
  });
}

function contentPolicyOf(origin: string, { cdn, ancestors }: WidgetGrant): string {
  return [
    widgetPolicy(librarySources(origin, cdn)),
    `frame-ancestors ${ancestors.join(" ") || "'none'"}`,
    "sandbox allow-scripts allow-forms",
  ].join("; ");
}

/** A page that says why there is no widget, and tells a host that frames it to get a new URL. */
export function refusal(status: number, reason: string): Response {
  const page = `<!doctype html><meta name="color-scheme" content="light dark"><title>Vitrine</title><p style="font-family:system-ui">${reason}</p><script>parent.postMessage("${WRAPPER_REFUSED}","*")</script>`;
  const policy =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; sandbox allow-scripts";
  return new Response(page, { status, headers: { ...HEADERS, "Content-Security-Policy": policy } });
}
