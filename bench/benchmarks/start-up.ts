import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { unstable_readConfig } from "wrangler";
import { build } from "../../scripts/build.ts";
import { fromRoot } from "../../scripts/root.ts";
import { startWorkerd } from "../../scripts/server/workerd.ts";
import type { Benchmark } from "../benchmark.ts";
import { cpuMsOf, medians } from "../measure.ts";

export default {
  description: "the CPU that workerd takes to load each Worker, beyond an empty one",
  async *run() {
    await build();
    for (const file of ["wrangler.toml", "wrangler.widgets.toml"]) {
      const config = unstable_readConfig({ config: fromRoot(file) });
      const { name = "", main = "" } = config;

      // By the time that it listens, workerd has compiled the script and run its global scope.
      async function cpuToStart(script: string): Promise<number> {
        const workerd = await startWorkerd({
          modules: [{ type: "ESModule", path: main, contents: script }],
          compatibilityDate: config.compatibility_date,
          compatibilityFlags: config.compatibility_flags,
        });
        const cpu = cpuMsOf(workerd.pid);
        await workerd.kill();
        return cpu;
      }

      const bundle = readFileSync(main, "utf8");
      const cost = await medians(async () => ({
        "CPU ms": (await cpuToStart(bundle)) - (await cpuToStart("export default {};")),
      }));
      const KB = Buffer.byteLength(bundle) / 1000;
      yield { worker: name, KB, "gzipped KB": gzipSync(bundle).length / 1000, ...cost };
    }
  },
} satisfies Benchmark;
