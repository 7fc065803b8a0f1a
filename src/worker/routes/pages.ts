import { cors } from "hono/cors";
import { settingsOf } from "../../durable/settings.ts";
import { type AppContext, createRouter } from "../router.ts";

/** The paths that the app draws in the browser, all from one document. */
const APP_PATHS = ["/", "/c/:id", "/links", "/sign-in", "/console/:section?", "/operator/:tenant?"];

export const pages = createRouter();

pages.on("GET", APP_PATHS, (c) => serveAsset(c, "/"));
pages.get("/embed.js", cors(), (c) => serveAsset(c, c.req.path));
pages.get("*", (c) => serveAsset(c, c.req.path));

async function serveAsset(c: AppContext, path: string): Promise<Response> {
  const asset = await c.env.ASSETS.fetch(new URL(`.${path}`, new URL("/", c.req.url)), {
    headers: c.req.raw.headers,
  });
  if (asset.status === 404) return c.notFound();
  const response = new Response(asset.body, asset);
  response.headers.set("Content-Security-Policy", contentPolicyOf(settingsOf(c.env).WIDGET_ORIGIN));
  response.headers.set("X-Content-Type-Options", "nosniff");
  response.headers.set("Referrer-Policy", "same-origin");
  response.headers.set("Cross-Origin-Opener-Policy", "same-origin");
  return response;
}

function contentPolicyOf(widgetOrigin: string): string {
  return [
    "default-src 'self'",
    "img-src 'self' data: blob:",
    `frame-src ${widgetOrigin}`,
    // Sandboxed frames bypass the HTTP cache, so the app fetches libraries for them.
    `connect-src 'self' ${widgetOrigin}`,
    "frame-ancestors 'none'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
  ].join("; ");
}
