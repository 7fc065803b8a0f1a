import { trimTrailingSlash } from "hono/trailing-slash";
import * as z from "zod";
import { settingsOf } from "../../durable/settings.ts";
import { blocksOf, findLink, sharedWidgetOf } from "../links/lookup.ts";
import { blocksPage, gonePage, widgetPage } from "../links/page.ts";
import { type AppContext, createRouter, givesHtml } from "../router.ts";

const NO_SCRIPT = "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self'";
const OWN_SCRIPT = `${NO_SCRIPT}; script-src 'self'; connect-src 'self'`;

/** A link's page, and the form of it that other sites may frame. */
export const linkPages = createRouter();

linkPages.use(trimTrailingSlash());

const page = {
  method: "get" as const,
  request: { params: z.object({ id: z.string() }) },
  responses: {
    ...givesHtml("The page."),
    404: givesHtml("The link is unknown or has ended.")[200],
  },
};

linkPages.openapi({ ...page, path: "/{id}", summary: "Open a link" }, (c) => servePage(c, false));
linkPages.openapi({ ...page, path: "/{id}/embed", summary: "Frame a link in another site" }, (c) =>
  servePage(c, true),
);

async function servePage(c: AppContext, embedded: boolean): Promise<Response> {
  const found = await findLink(c);
  if (found) {
    const { id, type, title } = found.link;
    const link = { id, title, embedded, url: `${new URL(c.req.url).origin}/s/${id}` };
    if (type === "widget") {
      const { WIDGET_ORIGIN } = settingsOf(c.env);
      const sources = `default-src 'self'; frame-src ${WIDGET_ORIGIN}; connect-src 'self' ${WIDGET_ORIGIN}`;
      return c.html(widgetPage(link, sharedWidgetOf(c, found)), 200, headersOf(sources, embedded));
    }
    const markup = await blocksOf(c, found);
    if (markup) return c.html(blocksPage(link, markup), 200, headersOf(OWN_SCRIPT, embedded));
  }
  return c.html(gonePage(), 404, headersOf(NO_SCRIPT, embedded));
}

function headersOf(sources: string, embedded: boolean): Record<string, string> {
  const ancestors = embedded ? "*" : "'none'";
  return {
    // A revoked link must not live on in a cache.
    "Cache-Control": "no-store",
    "Content-Security-Policy": `${sources}; frame-ancestors ${ancestors}; base-uri 'none'; form-action 'none'`,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
  };
}
