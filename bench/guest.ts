import { build } from "esbuild";
import type { V4WorkerOptions } from "miniflare";
import { unstable_readConfig } from "wrangler";
import { WORKER_BUNDLE } from "../scripts/build/bundles.ts";
import { fromRoot } from "../scripts/root.ts";

/** One of `peers/`, as a Worker on `NAME.localhost`. `objects` gives each binding's class. */
export async function guest(
  name: string,
  objects: Record<string, string> = {},
): Promise<V4WorkerOptions> {
  const path = fromRoot(`dist/peers/${name}.js`);
  const entryPoints = [`bench/peers/${name}.ts`];
  await build({ ...WORKER_BUNDLE, entryPoints, outfile: path, alias: { path: "node:path" } });
  const config = unstable_readConfig({ config: fromRoot("wrangler.toml") });
  const classes = Object.entries(objects);
  return {
    name,
    modulesRoot: fromRoot(),
    modules: [{ type: "ESModule", path }],
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    durableObjects: Object.fromEntries(
      classes.map(([binding, className]) => [binding, { className, useSQLite: true }]),
    ),
    routes: [`${name}.localhost/*`, `*.${name}.localhost/*`],
  };
}

export const originOf = ({ url }: { url: string }, name: string): string =>
  url.replace("localhost", `${name}.localhost`);
