// A Worker in front of the app, so that the product itself carries no code for reloading.

/** It polls, because a stream from each tab would use up the browser's six connections. */
const SCRIPT = `
const run = new URL(import.meta.url).search.slice(1);
setInterval(async () => {
  const response = await fetch("/dev/run").catch(() => {});
  if (response?.ok && (await response.text()) !== run) location.reload();
}, 500);`;

export default {
  /**
   * @param {Request} request
   * @param {{ APP: { fetch: typeof fetch }, RUN: string }} env
   */
  async fetch(request, { APP, RUN }) {
    const { pathname } = new URL(request.url);
    if (pathname === "/dev/run") return new Response(RUN);
    if (pathname === "/dev/reload.js") {
      return new Response(SCRIPT, { headers: { "Content-Type": "text/javascript" } });
    }
    if (request.headers.get("Sec-Fetch-Dest") !== "document") return APP.fetch(request);

    // A cached page would name an earlier run, and reload for ever.
    const fresh = new Request(request);
    fresh.headers.delete("If-None-Match");
    const response = await APP.fetch(fresh);
    if (!response.headers.get("Content-Type")?.startsWith("text/html")) return response;
    const tag = `<script type="module" src="/dev/reload.js?${RUN}"></script>`;
    const html = (await response.text()).replace(/<script [^>]*src="\/build\//, `${tag}$&`);
    const page = new Response(html, response);
    page.headers.set("Cache-Control", "no-store");
    return page;
  },
};
