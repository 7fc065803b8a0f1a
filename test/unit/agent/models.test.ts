import { expect, test } from "vitest";
import { costOf } from "../../../src/agent/models/cost.ts";
import { modelOf, modelsOnOffer } from "../../../src/agent/models/resolve.ts";
import { ModelSettings } from "../../../src/agent/models/settings.ts";
import { KNOWN_MODELS } from "../../../src/agent/models/table.ts";
import { NO_USAGE } from "../../../src/protocol/usage.ts";

const ANTHROPIC = { ANTHROPIC_API_KEY: "key" };
const OPENAI = { OPENAI_BASE_URL: "http://model.invalid" };
const model = (id, vars = ANTHROPIC) => modelOf(id, ModelSettings.parse(vars));
const cost = (id, usage, vars?) => costOf(model(id, vars), { ...NO_USAGE, ...usage });

test("each kind of token has its own price, and a part of a micro-dollar rounds up", () => {
  const usage = { inputTokens: 1000, outputTokens: 100, cacheReadTokens: 30, cacheWriteTokens: 10 };
  expect(cost("claude-sonnet-5-6", usage)).toBe(2000 + 1000 + 3 + 25);
  expect(cost("claude-sonnet-5-6", { cacheReadTokens: 1 })).toBe(1);
});

test("a long prompt is dearer where the maker says so", () => {
  expect(cost("claude-haiku-5-5", { inputTokens: 100_000 })).toBe(10_000);
  expect(cost("claude-haiku-5-5", { inputTokens: 100_010 })).toBe(50_005);
});

test.each(Object.keys(NO_USAGE))("no known model's %s cost more than an unpriced one's", (kind) => {
  const usage = { [kind]: 500_000 };
  const dearest = Math.max(...Object.keys(KNOWN_MODELS).map((id) => cost(id, usage)));
  expect(cost("constructor", usage)).toBe(dearest);
});

test.each([
  ["llama", ANTHROPIC, "anthropic"],
  ["llama", OPENAI, "openai"],
  ["llama", { ...ANTHROPIC, ...OPENAI }, "openai"],
  ["claude-next", { ...ANTHROPIC, ...OPENAI }, "anthropic"],
  ["claude-sonnet-5-6", OPENAI, "openai"],
  ["gpt-5.4", ANTHROPIC, "anthropic"],
])("%s with %o goes through %s", (id, vars, provider) => {
  expect(model(id, vars).provider).toBe(provider);
});

test("the operator's row changes only the fields that it gives", () => {
  const MODEL_TABLE =
    '{"claude-sonnet-5-6": {"caching": false, "price": {"input": 0, "output": 0}}}';
  const vars = { ...ANTHROPIC, MODEL_TABLE };
  expect(model("claude-sonnet-5-6", vars)).toMatchObject({ caching: false, effort: true });
  expect(cost("claude-sonnet-5-6", { cacheReadTokens: 100 }, vars)).toBe(0);
  expect(ModelSettings.safeParse({ MODEL_TABLE: '{"a": {"cacheing": true}}' }).success).toBe(false);
});

test("MODEL is the default, and is offered once", () => {
  const settings = ModelSettings.parse({ ...OPENAI, MODEL: "b", MODELS: "a, b,c:8b" });
  expect(modelsOnOffer(settings).map(({ id }) => id)).toEqual(["b", "a", "c:8b"]);
});
