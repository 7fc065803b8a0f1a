import { build } from "esbuild";
import type { V4WorkerOptions } from "miniflare";
import { unstable_readConfig } from "wrangler";
import { WORKER_BUNDLE } from "../scripts/build/bundles.ts";
import { fromRoot } from "../scripts/root.ts";
import { newConversation, post } from "../scripts/server/ask.ts";
import { startScratchService } from "../scripts/server/scratch.ts";

/** Gets ready for a turn, which is not measured, and gives the way to start it. */
export type Contender = () => Promise<(text: string) => Promise<Response>>;

/** Vitrine and its peers in one workerd, with one scripted model. */
export async function startContenders() {
  const service = await startScratchService({
    model: { record: false },
    guests: [await peer("ai-sdk")],
  });
  const model = { baseURL: `${service.model.url}/v1`, apiKey: service.model.apiKey };
  const vitrine: Contender = async () => (await newConversation(service.url)).ask;
  const aiSdk: Contender = async () => (text) =>
    post(`${service.url}/peers/ai-sdk`, { text, ...model });
  return { service, vitrine, aiSdk, [Symbol.asyncDispose]: service.stop };
}

/** One of `peers/`, as a Worker at `/peers/NAME`. */
export async function peer(name: string): Promise<V4WorkerOptions> {
  const path = fromRoot(`dist/peers/${name}.js`);
  await build({ ...WORKER_BUNDLE, entryPoints: [`bench/peers/${name}.ts`], outfile: path });
  const config = unstable_readConfig({ config: fromRoot("wrangler.toml") });
  return {
    name,
    modulesRoot: fromRoot(),
    modules: [{ type: "ESModule", path }],
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    routes: [`localhost/peers/${name}`],
  };
}
