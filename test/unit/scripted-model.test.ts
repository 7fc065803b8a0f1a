import Anthropic from "@anthropic-ai/sdk";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { UNPACED } from "../../scripts/scripted-model/perform.ts";
import {
  call,
  eof,
  gate,
  showWidget,
  silence,
  streamError,
  text,
  thinking,
} from "../../scripts/scripted-model/reply.ts";
import { serveScriptedModel } from "../../scripts/scripted-model/serve.ts";

const demos = [
  { example: "Say hello", match: /hello/, steps: [[call("lookup", {})], [text("Hello.")]] },
  { match: /./, fromWidget: "Sales", steps: [(question) => [text(`Got ${question.text}`)]] },
];
const model = await serveScriptedModel({ pace: UNPACED, demos, contextWindow: 20_000 });
const client = new Anthropic({ baseURL: model.url, apiKey: model.apiKey, maxRetries: 0 });
afterAll(() => model.close());
beforeEach(() => model.reset());

const user = (content) => ({ role: "user", content });
const assistant = (content) => ({ role: "assistant", content });
const tool = { name: "show_widget", input_schema: { type: "object" }, eager_input_streaming: true };
const base = {
  model: "claude-sonnet-5-6",
  max_tokens: 1000,
  tools: [tool],
  messages: [user("Hi")],
};
const ask = (changes = {}) => client.messages.create({ ...base, ...changes });
const open = (changes = {}) => ask({ ...changes, stream: true });
const events = async (changes = {}) => Array.fromAsync(await open(changes));
const argumentDeltas = (all) => all.flatMap((event) => event.delta?.partial_json || []);

describe("refuses", () => {
  const use = assistant([{ type: "tool_use", id: "a", name: "show_widget", input: {} }]);
  const result = { type: "tool_result", tool_use_id: "a", content: "ok" };
  const words = { type: "text", text: "x" };
  const marked = { ...words, cache_control: { type: "ephemeral" } };
  const afterHi = (...messages) => ({ messages: [user("Hi"), ...messages] });
  const schema = (more, strict?) => ({
    tools: [{ ...tool, strict, input_schema: { type: "object", ...more } }],
  });

  test.each([
    ["a call with no result", afterHi(use, user("Go on")), /begin with a tool_result/],
    ["a result that is not first", afterHi(use, user([words, result])), /begin with a tool_result/],
    ["a result with no call", afterHi(assistant("Yes"), user([result])), /has no tool_use/],
    ["a call's id used twice", afterHi(use, user([result]), use, user([result])), /unique/],
    ["an empty text block", afterHi(user([{ type: "text", text: "" }])), /non-whitespace/],
    ["an empty message", afterHi(assistant([]), user("Well?")), /non-empty/],
    ["a lone surrogate", afterHi(user("\ud83c")), /lone surrogate/],
    ["prefill", afterHi(assistant("Sure,")), /Prefill/],
    ["a forced tool", { tool_choice: { type: "any" } }, /forced/],
    ["anyOf at a schema's root", schema({ anyOf: [] }), /top level/],
    ["a bound in a strict tool", schema({ properties: { a: { maxLength: 3 } } }, true), /strict/],
    ["a removed field", { temperature: 0 }, /temperature/],
    ["too large a max_tokens", { max_tokens: 128_001 }, /max_tokens/],
    ["five cache breakpoints", { system: Array(5).fill(marked) }, /cache_control/],
    ["a prompt past the window", afterHi(user("x".repeat(90_000))), /prompt is too long/],
  ])("%s", async (_, changes, reason) => {
    await expect(open(changes)).rejects.toMatchObject({ status: 400 });
    expect(model.refusals).toEqual([expect.stringMatching(reason)]);
    expect(model.requests).toEqual([]);
  });

  test("a wrong key and an unknown model", async () => {
    const stranger = client.withOptions({ apiKey: "wrong" });
    await expect(stranger.messages.create(base)).rejects.toMatchObject({ status: 401 });
    await expect(ask({ model: "claude-none" })).rejects.toMatchObject({ status: 404 });
  });
});

test("an older model takes a forced tool, and does not think", async () => {
  const reply = await ask({ model: "claude-sonnet-4-6", tool_choice: { type: "any" } });
  expect(reply.content.map(({ type }) => type)).toEqual(["text"]);
});

test("a signature binds its thinking, the prompt, the tools and the history", async () => {
  model.enqueue([thinking("Hmm"), text("Yes")]);
  const first = { system: "Be brief", thinking: { type: "adaptive", display: "summarized" } };
  const [thought, answer] = (await ask(first)).content;
  const next = (opening = user("Hi"), block = thought) => ({
    ...first,
    messages: [opening, assistant([block, answer]), user("More")],
  });

  const marked = user([{ cache_control: { type: "ephemeral" }, text: "Hi", type: "text" }]);
  await ask({ ...next(marked), output_config: { effort: "high" } });
  for (const changed of [
    { ...next(), system: "Be long" },
    { ...next(), tools: [] },
    next(user("Hello")),
    next(undefined, { ...thought, thinking: "Hm" }),
  ]) {
    await expect(ask(changed)).rejects.toThrow(/invalid signature/);
  }
});

test("a paused turn may be sent back as it is", async () => {
  model.enqueue({ blocks: [text("Searching")], stop: "pause_turn" }, [text("Found")]);
  const messages = [user("Look it up")];
  messages.push(assistant((await ask({ messages })).content));
  messages.push(assistant((await ask({ messages })).content), user("Thanks"));
  expect((await ask({ messages })).stop_reason).toBe("end_turn");
});

test("a summary that a recording gave may be sent back", async () => {
  const summary = assistant([{ type: "compaction", content: "So far." }]);
  const reply = await ask({ messages: [user("Hi"), summary, user("More")] });
  expect(reply.stop_reason).toBe("end_turn");
});

test("usage shows a cache write, then a read of the same prefix", async () => {
  const cached = { system: "rule ".repeat(2000), cache_control: { type: "ephemeral" } };
  const first = await ask(cached);
  const messages = [user("Hi"), assistant(first.content), user("More")];
  const { usage } = await ask({ ...cached, messages });
  expect(first.usage.cache_creation_input_tokens).toBeGreaterThan(2500);
  expect(usage.cache_read_input_tokens).toBe(first.usage.cache_creation_input_tokens);
});

test("arguments stream only for an eager tool, in well-formed pieces", async () => {
  const code = '<p title="a">🍋\n</p>'.repeat(5);
  const reply = { blocks: [showWidget("T", code)], pace: { chars: 1, everyMs: 0 } };
  model.enqueue({ ...reply, bytesPerWrite: 7 }, reply);
  const eager = argumentDeltas(await events());
  expect(JSON.parse(eager.join(""))).toEqual({ title: "T", widget_code: code });
  expect(eager).toEqual([...eager.join("")]);
  const lazy = await events({ tools: [{ ...tool, eager_input_streaming: false }] });
  expect(argumentDeltas(lazy)).toEqual([eager.join("")]);
});

test("max_tokens cuts a call off and leaves its block open", async () => {
  model.enqueue([showWidget("T", "x".repeat(1000))]);
  const [last, stop] = (await events({ max_tokens: 50 })).slice(-3);
  expect(last.type).toBe("content_block_delta");
  expect(stop).toMatchObject({
    delta: { stop_reason: "max_tokens" },
    usage: { output_tokens: 50 },
  });
});

test("a gate holds the rest of a reply until it is opened", async () => {
  const midway = gate();
  model.enqueue([text("one", midway, "two")]);
  let seen = "";
  const stream = client.messages.stream(base).on("text", (delta) => {
    seen += delta;
  });
  await midway.reached;
  await expect.poll(() => seen).toBe("one");
  midway.open();
  expect(await stream.finalText()).toBe("onetwo");
  expect(model.exchanges[0].state).toBe("finished");
});

test("it notices when the caller hangs up", async () => {
  model.enqueue([text("one", silence())]);
  (await open()).controller.abort();
  await expect.poll(() => model.exchanges[0].state).toBe("aborted");
});

test("it fails as scripted: by status, by an error event and by ending early", async () => {
  model.enqueue({ status: 429, retryAfter: 7 }, [text("a", streamError())], [text("a", eof())]);
  const error = await open().catch((error) => error);
  expect([error.status, error.headers.get("retry-after")]).toEqual([429, "7"]);
  await expect(events()).rejects.toThrow(/overloaded_error/);
  expect((await events()).at(-1).type).toBe("content_block_delta");
});

test("demonstrations answer step by step, and anything else gets the list", async () => {
  const said = async (...messages) => (await ask({ messages })).content.at(-1).text;
  const { content } = await ask({ messages: [user("hello")] });
  const result = { type: "tool_result", tool_use_id: content.at(-1).id };
  expect(await said(user("hello"), assistant(content), user([result]))).toBe("Hello.");
  expect(await said(user('<widget_message title="Sales">hello</widget_message>'))).toBe(
    "Got hello",
  );
  expect(await said(user("Who won?"))).toMatch(/no script.*- Say hello/s);
});
