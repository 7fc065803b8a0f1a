import { experimental_readRawConfig, type Unstable_RawConfig } from "wrangler";
import { fromRoot } from "../root.ts";
import type { Settings } from "../server/settings.ts";

export type WorkerConfig = Unstable_RawConfig;

/**
 * One of the project's wrangler files, made ready to deploy from any folder. Its bindings and
 * migrations pass through untouched, and wrangler creates any bucket that it names.
 */
export function configOf(file: string, origin: string | undefined, vars: Settings): WorkerConfig {
  const { rawConfig: config } = experimental_readRawConfig({ config: fromRoot(file) });
  const { main = "", assets } = config;
  return {
    ...config,
    main: fromRoot(main),
    assets: assets?.directory ? { ...assets, directory: fromRoot(assets.directory) } : assets,
    // What is uploaded is the very bundle that the tests ran.
    no_bundle: true,
    vars: { ...config.vars, ...vars },
    routes: origin ? [routeTo(new URL(origin).hostname)] : [],
    workers_dev: !origin,
    // Each version would otherwise stay reachable at an address of its own.
    preview_urls: false,
  };
}

/** A Custom Domain brings its DNS record and certificate, but takes no wildcard. */
function routeTo(hostname: string) {
  return hostname.startsWith("*") ? `${hostname}/*` : { pattern: hostname, custom_domain: true };
}
