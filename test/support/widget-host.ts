import { build } from "esbuild";
import { fromRoot } from "../../scripts/root.ts";
import { freePort } from "../../scripts/server/port.ts";
import { startWorkerd } from "../../scripts/server/workerd.ts";
import { signWidgetUrl } from "../../src/protocol/widget-url.ts";

const SECRET = "the URL secret of the widget host";

// The page has no CSP, so whatever confines a widget here is the widget Worker's own doing.
const hostWorker = (page: string) => `export default {
  async fetch(request, env) {
    if (request.method === "PUT") {
      await env.WIDGETS.put(new URL(request.url).pathname.slice(1), await request.text());
    }
    return new Response(${JSON.stringify(page)}, { headers: { "Content-Type": "text/html" } });
  },
};`;

/** The built widget Worker in workerd, and a bare page that has `mountWidget` as a global. */
export async function startWidgetHost() {
  const port = await freePort(0);
  const url = `http://localhost:${port}`;
  const { outputFiles } = await build({
    stdin: {
      contents: `window.mountWidget = require("./src/client/widget/mount.ts").mountWidget`,
      resolveDir: fromRoot(),
    },
    bundle: true,
    write: false,
  });
  const page = `<!doctype html><meta charset="utf-8"><script>${outputFiles[0]?.text}</script>
    <body style="margin:0"><textarea></textarea><main style="width:700px"></main>`;
  const shared = { compatibilityDate: "2026-12-01", r2Buckets: ["WIDGETS"] };
  const workerd = await startWorkerd({
    port,
    workers: [
      { ...shared, name: "host", modules: true, script: hostWorker(page) },
      {
        ...shared,
        name: "widgets",
        routes: ["*.widgets.localhost/*"],
        modulesRoot: fromRoot(),
        modules: [{ type: "ESModule", path: fromRoot("dist/widgets/index.js") }],
        compatibilityFlags: ["nodejs_compat"],
        bindings: {
          WIDGET_ORIGIN: `http://*.widgets.localhost:${port}`,
          WIDGET_URL_SECRET: SECRET,
        },
        assets: {
          directory: fromRoot("dist/widget-assets"),
          binding: "ASSETS",
          routerConfig: { has_user_worker: true, invoke_user_worker_ahead_of_assets: true },
        },
      },
    ],
  });

  let widgets = 0;
  return {
    url,
    stop: workerd.kill,
    /** A signed URL on a new hostname: of a stored version with `code`, or of an empty wrapper. */
    async widgetUrl(code?: string, grant = {}) {
      const name = `w${++widgets}`;
      if (code !== undefined) await fetch(`${url}/${name}`, { method: "PUT", body: code });
      const document = code === undefined ? undefined : name;
      const expires = Math.floor(Date.now() / 1000) + 3600;
      return signWidgetUrl(
        `http://${name}.widgets.localhost:${port}`,
        { document, ancestors: [url], cdn: false, expires, ...grant },
        SECRET,
      );
    },
  };
}
