import { createHmac, timingSafeEqual } from "node:crypto";

/** What a signed widget URL lets its holder do. */
export interface WidgetGrant {
  /** The source's key in the widget bucket. Without one, the wrapper is empty, for streaming. */
  document?: string;
  /** The origins that may frame it. */
  ancestors: string[];
  /** Whether the widget may also load from the public CDNs. */
  cdn: boolean;
  /** Unix seconds. */
  expires: number;
}

const PATH = "/w/";

/** `WIDGET_ORIGIN` may hold a wildcard, as in `https://*.widgets.example.com`. */
export function widgetOriginFor(pattern: string, label: string): string {
  return pattern.replace("*", label);
}

export function signWidgetUrl(origin: string, grant: WidgetGrant, secret: string): string {
  const query = new URLSearchParams({
    ancestors: grant.ancestors.join(" "),
    ...(grant.cdn && { cdn: "1" }),
    expires: String(grant.expires),
  });
  const url = `${origin}${PATH}${grant.document ?? ""}?${query}`;
  return `${url}&signature=${signature(new URL(url), secret)}`;
}

/** The grant of a URL that we signed, expired or not. */
export function readWidgetUrl(signed: string, secret: string): WidgetGrant | undefined {
  const [unsigned = signed, ...rest] = signed.split("&signature=");
  const url = new URL(unsigned);
  const given = Buffer.from(rest.join());
  const expected = Buffer.from(signature(url, secret));
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
  return {
    document: url.pathname.slice(PATH.length) || undefined,
    ancestors: url.searchParams.get("ancestors")?.split(" ").filter(Boolean) ?? [],
    cdn: url.searchParams.has("cdn"),
    expires: Number(url.searchParams.get("expires")),
  };
}

function signature(url: URL, secret: string): string {
  return createHmac("sha256", secret)
    .update(url.pathname + url.search)
    .digest("base64url");
}
