import { readdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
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
      results[name] = await benchmark.run(flags);
      console.table(results[name]);
      if (flags.json)
        writeFileSync(flags.json, `${JSON.stringify({ machine, results }, null, 2)}\n`);
    }
  },
);
