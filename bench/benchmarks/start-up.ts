import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { unstable_readConfig } from "wrangler";
import { build } from "../../scripts/build.ts";
import { fromRoot } from "../../scripts/root.ts";
import { startWorkerd } from "../../scripts/server/workerd.ts";
import type { Benchmark } from "../benchmark.ts";
import { cpuMs, percentile, round } from "../measure.ts";

const ROUNDS = 5;

export default {
  description: "the CPU that workerd takes to load each Worker, beyond an empty one",
  async run() {
    await build();
    const rows = [];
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
        const cpu = cpuMs(workerd.pid);
        await workerd.kill();
        return cpu;
      }

      const bundle = readFileSync(main, "utf8");
      const samples = [];
      for (let count = 0; count < ROUNDS; count++) {
        samples.push((await cpuToStart(bundle)) - (await cpuToStart("export default {};")));
      }
      rows.push({
        worker: name,
        KB: round(Buffer.byteLength(bundle) / 1024, 0),
        "gzipped KB": round(gzipSync(bundle).length / 1024, 0),
        "CPU ms": round(percentile(samples, 50), 0),
      });
    }
    return rows;
  },
} satisfies Benchmark;
