import { expect, test } from "vitest";
import { text } from "../../scripts/scripted-model/reply.ts";
import { apiOf, endOf, outlineOf, useService } from "../support/api.ts";

const MODELS = "claude-sonnet-5-6,llama";
const service = useService({ model: { api: "both" }, vars: { MODELS } });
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
