import { existsSync, globSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import * as z from "zod";
import { modelOf, modelsOnOffer } from "../src/agent/models/resolve.ts";
import { ModelSettings, namesProvider } from "../src/agent/models/settings.ts";
import { connect } from "../src/agent/providers/connect.ts";
import { openBrowser } from "./browser.ts";
import { build } from "./build.ts";
import { runCommand, UsageError } from "./command.ts";
import { askModel } from "./eval/ask-model.ts";
import { baselineOf, layersOf, problemsOf } from "./eval/layers.ts";
import { recheck } from "./eval/recheck.ts";
import { Baseline, Questions, type Result, readRecord, SavedReply } from "./eval/records.ts";
import { reportOf } from "./eval/report.ts";
import type { Venue } from "./eval/visit.ts";
import { fromRoot } from "./root.ts";
import { readSettings } from "./server/settings.ts";

const USAGE = `npm run eval -- [--vars .dev.vars] [--judge MODEL] [--questions FILE] [--only TEXT]
  [--recheck FOLDER] [--out FOLDER] [--baseline FILE] [--save-baseline]`;

interface Plan {
  total: number;
  run(venue: Omit<Venue, "url">): AsyncIterable<Result>;
}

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
  const next = flags["save-baseline"] && baselineOf(results);
  if (next) writeJson(flags.baseline, next);
  if (layers.some(({ passed }) => !passed)) process.exitCode = 1;
});

function planQuestions(flags: {
  vars: string;
  questions: string;
  only: string;
  judge?: string;
}): Plan {
  const settings = existsSync(flags.vars) ? readSettings(flags.vars) : {};
  if (!namesProvider(settings)) {
    throw new UsageError(`${flags.vars} sets up no model. Only --recheck works without one.`);
  }
  const { data: models, error } = ModelSettings.safeParse(settings);
  if (!models) throw new UsageError(z.prettifyError(error));
  const judge = connect(
    models,
    flags.judge ? modelOf(flags.judge, models) : modelsOnOffer(models)[0],
  );
  const questions = readRecord(flags.questions, Questions).filter(({ id }) =>
    id.includes(flags.only),
  );
  return {
    total: questions.length,
    run: (venue) => askModel(questions, { ...venue, settings, judge }),
  };
}

function planRecheck(folder: string, only: string): Plan {
  const replies = globSync("*.reply.json", { cwd: folder })
    .sort()
    .map((file) => readRecord(join(folder, file), SavedReply))
    .filter(({ question }) => question.id.includes(only));
  return { total: replies.length, run: (venue) => recheck(replies, venue) };
}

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
