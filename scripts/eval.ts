import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openBrowser } from "./browser.ts";
import { build } from "./build.ts";
import { runCommand, UsageError } from "./command.ts";
import { baselineOf, layersOf, problemsOf } from "./eval/layers.ts";
import { planQuestions, planRecheck } from "./eval/plans.ts";
import { Baseline, type Result, readRecord } from "./eval/records.ts";
import { reportOf } from "./eval/report.ts";
import { fromRoot } from "./root.ts";

const USAGE = `npm run eval -- [--vars .dev.vars] [--judge MODEL] [--questions FILE] [--only TEXT]
  [--recheck FOLDER] [--out FOLDER] [--baseline FILE] [--save-baseline]`;

await runCommand(USAGE, async () => {
  const { values: flags } = parseArgs({
    options: {
      vars: { type: "string", default: ".dev.vars" },
      judge: { type: "string" },
      questions: { type: "string", default: fromRoot("evals/questions.json") },
      only: { type: "string", default: "" },
      recheck: { type: "string" },
      out: {
        type: "string",
        default: `reports/eval-${new Date().toISOString().replace(/:|\..*/g, "")}`,
      },
      baseline: { type: "string", default: fromRoot("evals/baseline.json") },
      "save-baseline": { type: "boolean" },
    },
  });
  if (flags["save-baseline"] && flags.only) {
    throw new UsageError(
      "--save-baseline replaces the whole baseline, so it cannot go with --only.",
    );
  }
  const plan = flags.recheck ? planRecheck(flags.recheck, flags.only) : planQuestions(flags);
  if (plan.total === 0) throw new UsageError("No question or saved reply matches.");
  const compares = !flags["save-baseline"] && existsSync(flags.baseline);
  const baseline = compares ? readRecord(flags.baseline, Baseline) : undefined;
  const folder = resolve(flags.out);
  mkdirSync(folder, { recursive: true });

  await build();
  await using browser = await openBrowser();
  const results: Result[] = [];
  for await (const result of plan.run({ browser, folder })) {
    writeJson(join(folder, `${result.reply.question.id}.reply.json`), result.reply);
    printProgress(result, results.push(result), plan.total);
  }

  const layers = layersOf(results, baseline);
  writeFileSync(join(folder, "index.html"), await reportOf(results, layers));
  for (const { name, passed, summary } of layers)
    console.log(`${mark(passed)} ${name}: ${summary}`);
  console.log(`The report is ${join(folder, "index.html")}`);
  if (flags["save-baseline"]) {
    const next = baselineOf(results);
    if (next) writeJson(flags.baseline, next);
    console.log(next ? `The baseline is ${flags.baseline}` : "No baseline was saved.");
  }
  if (layers.some(({ passed }) => !passed)) process.exitCode = 1;
});

function printProgress(result: Result, done: number, total: number): void {
  const { question, score = "none" } = result.reply;
  const problems = problemsOf(result);
  console.log(`[${done}/${total}] ${mark(problems.length === 0)} ${question.id}, score ${score}`);
  for (const problem of problems) console.log(`    ${JSON.stringify(problem)}`);
}

function mark(passed: boolean): string {
  return passed ? "✓" : "✗";
}

function writeJson(file: string, value: unknown): void {
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
}
