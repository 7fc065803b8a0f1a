import { WorkerEntrypoint } from "cloudflare:workers";
import { Hono } from "hono";
import { LIBRARY_PATH } from "../protocol/libraries.ts";
import { LINKS_PREFIX, linkCache } from "../protocol/link-cache.ts";
import { readWidgetUrl } from "../protocol/widget-url.ts";
import { refusal, widgetDocument } from "./documents.ts";
import { isWidgetOrigin } from "./hosts.ts";
import { serveLibrary } from "./libraries.ts";

interface Bindings {
  WIDGETS: R2Bucket;
  ASSETS: Fetcher;
  WIDGET_ORIGIN?: string;
  WIDGET_URL_SECRET?: string;
}

const readShared = linkCache((code) => code);

const app = new Hono<{ Bindings: Bindings }>();

app.use(async (c, next) => {
  if (!c.env.WIDGET_ORIGIN) return refusal(503, "WIDGET_ORIGIN is not set.");
  // Miniflare lets a request header rewrite the URL, so the Host header must agree with it.
  const isOwnHost = c.req.header("Host") === new URL(c.req.url).host;
  if (!isOwnHost || !isWidgetOrigin(c.req.url, c.env.WIDGET_ORIGIN)) {
    return refusal(403, "Widgets are not served on this host.");
  }
  return next();
});

app.get(`${LIBRARY_PATH}*`, (c) => serveLibrary(c.req.raw, c.env.ASSETS));

app.get("/w/*", async (c) => {
  if (!c.env.WIDGET_URL_SECRET) return refusal(503, "WIDGET_URL_SECRET is not set.");
  const grant = readWidgetUrl(c.req.url, c.env.WIDGET_URL_SECRET);
  if (!grant) return refusal(403, "This widget's address is not valid.");
  if (grant.expires * 1000 <= Date.now()) return refusal(403, "This widget's address has expired.");

  if (!grant.document) return widgetDocument(c.req.raw, grant);
  // A link may have thousands of viewers at once, and a conversation has one.
  const code = grant.document.startsWith(LINKS_PREFIX)
    ? await readShared(c.env.WIDGETS, grant.document, c.executionCtx)
    : await (await c.env.WIDGETS.get(grant.document))?.text();
  if (code === undefined) return refusal(404, "This widget no longer exists.");
  return widgetDocument(c.req.raw, grant, code);
});

app.notFound(() => refusal(404, "There is nothing here."));

/** The app Worker's way to the libraries, which it copies into exported files. */
export class Libraries extends WorkerEntrypoint<Bindings> {
  override fetch(request: Request): Promise<Response> {
    return serveLibrary(request, this.env.ASSETS);
  }
}

export default app;
