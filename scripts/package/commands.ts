import { build, type Plugin } from "esbuild";
import { fromRoot } from "../root.ts";
import { DEMO_NAMES } from "../scripted-model/demo-names.ts";

/** These modules read the source tree, which is not packed. Their work is done by now. */
const SETTLED: Record<string, string> = {
  [fromRoot("scripts/build.ts")]: "export async function build() {}",
  [fromRoot("scripts/scripted-model/demo-names.ts")]:
    `export const DEMO_NAMES = ${JSON.stringify(DEMO_NAMES)};`,
};

const settled: Plugin = {
  name: "settled",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) =>
      path in SETTLED ? { contents: SETTLED[path] } : undefined,
    );
  },
};

/** Node strips no types under node_modules, so the installed commands are bundles. */
export async function bundleCommands(): Promise<void> {
  await build({
    absWorkingDir: fromRoot(),
    entryPoints: ["scripts/start.ts", "scripts/deploy.ts"],
    // One folder deep, as scripts/ is, so that `fromRoot` holds.
    outdir: "dist",
    bundle: true,
    format: "esm",
    platform: "node",
    external: ["miniflare", "wrangler"],
    loader: { ".md": "text", ".txt": "text" },
    plugins: [settled],
  });
}
