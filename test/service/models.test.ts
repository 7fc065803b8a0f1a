import { expect, test } from "vitest";
import { call, showWidget, text } from "../../scripts/scripted-model/reply.ts";
import { apiOf, endOf, outlineOf, useService } from "../support/api.ts";

const log = [];
const MODELS = "claude-sonnet-5-6,llama";
const service = useService({
  model: { api: "both" },
  vars: { MODELS },
  onLog: (line) => log.push(line),
});
const api = apiOf(service);

test.each([
  ["no body", {}],
  ["an empty one", { headers: { "Content-Type": "application/json" }, body: "" }],
  ["an empty object", { headers: { "Content-Type": "application/json" }, body: "{}" }],
])("a conversation begun with %s gets the default model", async (_, init) => {
  const response = await service.fetch("/v1/conversations", { method: "POST", ...init });
  expect(await response.json()).toMatchObject({ model: "claude-sonnet-5-6" });
});

test("a model that is not on offer is refused, with those that are", async () => {
  const { error } = await api.json("POST", "/v1/conversations", { model: "claude-opus-5-6" });
  expect(error).toMatchObject({
    code: "invalid_request",
    message: expect.stringContaining("llama"),
  });
});

test("a turn logs one line of figures, with nothing that anyone wrote", async () => {
  const repair = call("edit_widget", { title: "secret", edits: [{ old: "(", new: "()" }] });
  service.model.enqueue(
    [text("secret"), showWidget("secret", "<p>a</p><script>secret(</script>")],
    [repair],
  );
  const { usage } = endOf(await (await api.create()).ask("secret"));
  await expect.poll(() => log).toHaveLength(1);
  expect(log[0]).not.toContain("secret");

  const report = JSON.parse(log[0]);
  expect(report).toMatchObject({
    ...usage,
    event: "turn",
    model: "claude-sonnet-5-6",
    outcome: "done",
    widgets: 2,
    brokenWidgets: 1,
    repairs: 1,
    toolCalls: 2,
  });
  expect(report.firstVisualMs).toBeLessThanOrEqual(report.durationMs);
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = usage;
  const micros =
    inputTokens * 2 + outputTokens * 10 + cacheReadTokens * 0.1 + cacheWriteTokens * 2.5;
  expect(report.costMicros).toBeCloseTo(micros, -1);
});

test("a warning is logged once more than 5% of a tenant's blocks are invalid", async () => {
  const block = (...values) =>
    call("render_component", {
      block: { component: "bar_chart", props: { title: "A", labels: ["x"], values } },
    });
  const conversation = await api.create();
  const [good, bad] = [block(1), block(1, 2)];
  const turns = [Array(7).fill(good), Array(7).fill(good), [...Array(5).fill(good), bad], [bad]];
  for (const blocks of turns) {
    service.model.enqueue(blocks, [text("There.")]);
    await conversation.ask("Show");
  }
  await expect
    .poll(() => log.filter((line) => line.includes("invalid_blocks")))
    .toEqual([expect.stringContaining("2 of 21 blocks")]);
});

test("a tenant's list narrows the offer, and binds a conversation that has begun", async () => {
  const begun = await api.create();
  await api.send("PATCH", "/v1/tenant/settings", { models: ["llama"] });
  expect((await api.json("GET", "/v1/session")).models).toEqual([{ id: "llama", name: "llama" }]);
  expect((await (await api.create()).read()).model).toBe("llama");
  expect(endOf(await begun.ask("Hello")).error.code).toBe("forbidden");
  expect(service.model.requests).toEqual([]);
  await api.send("PATCH", "/v1/tenant/settings", { models: null });
});

test("a conversation keeps its model, provider and transport when the settings change", async () => {
  const begun = await api.create({ model: "llama" });
  await service.restart({
    MODELS,
    WIDGET_TRANSPORT: "fence",
    MODEL_TABLE: '{"llama": {"provider": "anthropic"}}',
  });
  await begun.ask("Hello");
  await (await api.create({ model: "llama" })).ask("Hello");
  const [before, after] = service.model.requests;
  expect(before).toMatchObject({ stream_options: {}, tools: expect.any(Array) });
  expect(after).toMatchObject({ system: expect.stringContaining("```show-widget") });
  expect(after.tools).toBeUndefined();
});

test("a fenced widget takes one request, and its text goes back as it was written", async () => {
  await service.restart({ MODEL: "llama", WIDGET_TRANSPORT: "fence" });
  const written =
    'See:\n```show-widget\n{ "widget_code": "<p>\\u00e9</p>",\n"title": "A" }\n```\nOK';
  service.model.enqueue([text(written)]);
  const conversation = await api.create();
  await conversation.ask("Show");
  expect(outlineOf((await conversation.read()).turns[0])).toEqual(["See:\n", "A:ready", "\nOK"]);
  await conversation.ask("Thanks");
  const [, next] = service.model.requests;
  expect(next.messages.slice(1).map(({ content }) => content)).toEqual(["Show", written, "Thanks"]);
});
