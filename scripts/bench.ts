import { readdirSync, writeFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { parse } from "node:path";
import { parseArgs } from "node:util";
import type { Benchmark, Row } from "../bench/benchmark.ts";
import { runCommand, UsageError } from "./command.ts";
import { fromRoot } from "./root.ts";

const NAMES = readdirSync(fromRoot("bench/benchmarks")).map((file) => parse(file).name);

await runCommand(
  `npm run bench -- [${NAMES.join("|")}]... [--json FILE] [--replies FOLDER]`,
  async () => {
    const { values: flags, positionals } = parseArgs({
      allowPositionals: true,
      options: { json: { type: "string" }, replies: { type: "string" } },
    });
    const unknown = positionals.find((name) => !NAMES.includes(name));
    if (unknown) throw new UsageError(`There is no benchmark called "${unknown}".`);

    const machine = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`;
    const results: Record<string, Row[]> = {};
    console.log(machine);
    for (const name of positionals.length > 0 ? positionals : NAMES) {
      const benchmark: Benchmark = (await import(`../bench/benchmarks/${name}.ts`)).default;
      console.log(`\n${name}: ${benchmark.description}`);
      const began = performance.now();
      results[name] = await Array.fromAsync(benchmark.run(flags), rounded);
      console.table(results[name]);
      const seconds = Math.round((performance.now() - began) / 1000);
      console.log(`${seconds} s, at a load average of ${loadavg()[0]}`);
      if (flags.json)
        writeFileSync(flags.json, `${JSON.stringify({ machine, results }, null, 2)}\n`);
    }
  },
);

/** No figure here is good to more than three digits, but counts are exact. */
function rounded(row: Row): Row {
  const round = (value: number) => (value >= 100 ? Math.round(value) : +value.toPrecision(3));
  return Object.fromEntries(
    Object.entries(row).map(([key, value]) => [
      key,
      typeof value === "number" ? round(value) : value,
    ]),
  );
}
