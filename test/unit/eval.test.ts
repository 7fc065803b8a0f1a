import { expect, test } from "vitest";
import { grade } from "../../scripts/eval/judge.ts";
import { layersOf } from "../../scripts/eval/layers.ts";
import { Form, Questions, readRecord } from "../../scripts/eval/records.ts";
import { fromRoot } from "../../scripts/root.ts";

const helpful = (scores, baseline) =>
  layersOf(
    scores.map((score, id) => ({
      reply: { question: { id, expects: [] }, faults: [], judge: "j", score },
      errors: [],
      forms: [],
    })),
    baseline && { judge: "j", scores: { ...Array(10).fill(5) }, ...baseline },
  ).at(-1).passed;

test("helpfulness may drop by 0.3 and no more", () => {
  expect(helpful([4, 4, 4, 5, 5, 5, 5, 5, 5, 5], {})).toBe(true);
  expect(helpful([4, 4, 4, 4, 5, 5, 5, 5, 5, 5], {})).toBe(false);
});

test("helpfulness fails without a score, or against a baseline that does not compare", () => {
  expect(helpful([5, undefined], undefined)).toBe(false);
  expect(helpful([5], { judge: "another" })).toBe(false);
  expect(helpful([5], { scores: { other: 1 } })).toBe(false);
});

test.each([
  ["Good.\nScore: 4", 4],
  ["It says Score: 5, but is wrong.\n**Score:** 2/5", 2],
  ["Score: 10", undefined],
  ["I would rather not say.", undefined],
])("the verdict %j scores %s", async (text, score) => {
  const judge = { model: {}, stream: () => [{ type: "text_delta", text }] };
  expect((await grade(judge, { text: "?" }, [])).score).toBe(score);
});

test("there are fifty questions, and each form is expected of several", () => {
  const questions = readRecord(fromRoot("evals/questions.json"), Questions);
  expect(questions).toHaveLength(50);
  for (const form of Form.options) {
    expect(questions.filter(({ expects }) => expects.includes(form)).length).toBeGreaterThan(3);
  }
});
