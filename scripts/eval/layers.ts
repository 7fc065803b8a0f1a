import type { Baseline, Result } from "./records.ts";

const ALLOWED_DROP = 0.3;

export interface Layer {
  name: string;
  passed: boolean;
  summary: string;
}

function renderProblems({ reply, errors }: Result): string[] {
  return [...reply.faults, ...errors];
}

function structureProblems({ reply, forms }: Result): string[] {
  const { expects } = reply.question;
  if (expects.some((form) => forms.includes(form))) return [];
  return [`Expected ${expects.join(" or ")}, but found ${forms.join(", ") || "another widget"}.`];
}

export function problemsOf(result: Result): string[] {
  return [...renderProblems(result), ...structureProblems(result)];
}

export function layersOf(results: Result[], baseline: Baseline | undefined): Layer[] {
  const everyReply = (name: string, check: (result: Result) => string[]): Layer => {
    const sound = results.filter((result) => check(result).length === 0).length;
    return {
      name,
      passed: sound === results.length,
      summary: `${sound} of ${results.length} pass`,
    };
  };
  return [
    everyReply("Renders", renderProblems),
    everyReply("Structure", structureProblems),
    { name: "Helpfulness", ...helpfulness(results, baseline) },
  ];
}

/** Only the questions that both runs have are compared, so a partial run is judged fairly. */
function helpfulness(results: Result[], baseline: Baseline | undefined): Omit<Layer, "name"> {
  const replies = results.map(({ reply }) => reply);
  const unscored = replies.filter(({ score }) => score === undefined).length;
  if (unscored > 0) return { passed: false, summary: `${unscored} without a score` };
  if (!baseline) {
    const now = mean(replies.map(({ score }) => score));
    return { passed: true, summary: `${now.toFixed(2)} of 5, with no baseline to compare` };
  }
  const shared = replies.filter(({ question }) => Object.hasOwn(baseline.scores, question.id));
  if (shared.length === 0 || replies.some(({ judge }) => judge !== baseline.judge)) {
    return {
      passed: false,
      summary: `the baseline is of other questions or another judge (${baseline.judge})`,
    };
  }
  const now = mean(shared.map(({ score }) => score));
  const before = mean(shared.map(({ question }) => baseline.scores[question.id]));
  return {
    passed: Number((before - now).toFixed(6)) <= ALLOWED_DROP,
    summary: `${now.toFixed(2)} of 5, against a baseline of ${before.toFixed(2)}`,
  };
}

/** Nothing, unless every reply has a score. */
export function baselineOf(results: Result[]): Baseline | undefined {
  const scores: Baseline["scores"] = {};
  for (const { question, score } of results.map(({ reply }) => reply)) {
    if (score === undefined) return undefined;
    scores[question.id] = score;
  }
  const first = results[0]?.reply;
  return (
    first && { model: first.model, promptVersion: first.promptVersion, judge: first.judge, scores }
  );
}

function mean(scores: (number | undefined)[]): number {
  return scores.reduce((total: number, score = 0) => total + score, 0) / scores.length;
}
