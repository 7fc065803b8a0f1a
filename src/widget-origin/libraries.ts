import { LIBRARY_PATH, resolveLibrary } from "../protocol/libraries.ts";

const RESOLVE_PATH = `${LIBRARY_PATH}resolve/`;

const HEADERS = {
  // Sandboxed frames have no origin, so their every request is cross-origin.
  "Access-Control-Allow-Origin": "*",
  "Cross-Origin-Resource-Policy": "cross-origin",
  "Cache-Control": "public, max-age=600",
  "X-Content-Type-Options": "nosniff",
};

/** Answers a GET under `LIBRARY_PATH`. The files are public, so it needs no grant. */
export async function serveLibrary(request: Request, assets: Fetcher): Promise<Response> {
  const { pathname } = new URL(request.url);
  const found = pathname.startsWith(RESOLVE_PATH)
    ? forwardingModule(pathname.slice(RESOLVE_PATH.length))
    : await assets.fetch(request);
  const response = new Response(found.body, found);
  for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
  if (response.status >= 400) response.headers.set("Cache-Control", "no-store");
  return response;
}

/**
 * For an import whose URL was put together at run time. A redirect would run the library a second
 * time, since a module's identity is the URL that was asked for.
 */
function forwardingModule(path: string): Response {
  const file = resolveLibrary(path.replace(/^https?\//, "https://"), "module");
  if (!file) return new Response("No such library.", { status: 404 });
  const from = JSON.stringify(LIBRARY_PATH + file);
  return new Response(
    `import * as all from ${from}; export * from ${from}; export default all.default;`,
    { headers: { "Content-Type": "text/javascript" } },
  );
}
