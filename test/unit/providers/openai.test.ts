import { afterEach, expect, test, vi } from "vitest";
import { modelOf } from "../../../src/agent/models/resolve.ts";
import { ModelSettings } from "../../../src/agent/models/settings.ts";
import { connect } from "../../../src/agent/providers/connect.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";

const settings = ModelSettings.parse({ OPENAI_BASE_URL: "http://model.invalid/v1" });
const QUESTION = { type: "user", text: "Hi" };

const delta = (delta, finish_reason?) => ({ choices: [{ delta, finish_reason }] });
const fragment = (index, id, name, json) =>
  delta({ tool_calls: [{ index, id, function: { name, arguments: json } }] });
const STOP = delta({}, "stop");

afterEach(() => {
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

/** Runs the adapter, and the official client under it, on these chunks. */
async function exchange(chunks, request = {}, model = "any") {
  let sent: Request;
  vi.stubGlobal("fetch", async (...input) => {
    sent = new Request(...input);
    const frames = [...chunks.map((chunk) => JSON.stringify(chunk)), "[DONE]"];
    return new Response(frames.map((frame) => `data: ${frame}\n\n`).join(""));
  });
  const events = await Array.fromAsync(
    connect(settings, modelOf(model, settings)).stream(
      { system: "S", tools: [], transcript: [QUESTION], maxOutputTokens: 9, ...request },
      new AbortController().signal,
    ),
  );
  return { events, sent, body: await sent.json() };
}

const outline = (events) =>
  events.map((e) => (e.type === "call_end" ? ";" : (e.name ?? e.json ?? ""))).join("");

test("space alone before a call is not prose", async () => {
  const { events } = await exchange([
    delta({ content: "\n\n" }),
    fragment(0, "x", "a", "{}"),
    STOP,
  ]);
  expect(events.map(({ type }) => type)).toEqual(["call_start", "call_delta", "call_end", "stop"]);
});

test.each([
  [
    "both have index 0",
    [
      [0, "x", "a", '{"n":1}'],
      [0, "y", "a", '{"n":2}'],
    ],
  ],
  [
    "neither has an index",
    [
      [undefined, "x", "a", '{"n":1}'],
      [undefined, "y", "a", '{"n":2}'],
    ],
  ],
  [
    "nothing tells them apart",
    [
      [0, "", "a", '{"n":1}'],
      [0, "", "a", ""],
      [0, "", "", '{"n":2}'],
    ],
  ],
  [
    "they share an id",
    [
      [0, "x", "a", '{"n":1}'],
      [1, "x", "a", '{"n":2}'],
    ],
  ],
  [
    "indexes start at 1",
    [
      [1, "x", "a", '{"n"'],
      [1, "", "", ":1}"],
      [2, "y", "a", '{"n":2}'],
    ],
  ],
  [
    "names come late",
    [
      [0, "x", null, '{"n"'],
      [0, "", "a", ":1}"],
      [1, "y", "", '{"n":2}'],
      [1, "", "a", ""],
    ],
  ],
  [
    "names repeat",
    [
      [0, "x", "a", '{"n":'],
      [0, "x", "a", "1}"],
      [0, "x", "a", ""],
      [1, "y", "a", '{"n":2}'],
    ],
  ],
  [
    "they interleave",
    [
      [0, "x", "a", '{"n"'],
      [1, "y", "a", '{"n"'],
      [0, "", "", ":1}"],
      [1, "", "", ":2}"],
    ],
  ],
  [
    "arguments are objects",
    [
      [0, "x", "a", { n: 1 }],
      [1, "y", "a", { n: 2 }],
    ],
  ],
])("two calls that finish with `stop` are two calls when %s", async (_, fragments) => {
  const { events } = await exchange([
    { choices: [] },
    ...fragments.map((f) => fragment(...f)),
    STOP,
  ]);
  expect(outline(events)).toBe('a{"n":1};a{"n":2};');
  expect(new Set(events.map(({ id }) => id).filter(Boolean)).size).toBe(2);
  expect(events.at(-1)).toEqual({ type: "stop", reason: "done" });
});

test("an id that the transcript already has is replaced", async () => {
  const id = "show_widget:0";
  const earlier = { type: "call", id, name: "a", input: {}, result: { text: "ok" }, step: 1 };
  const chunks = [fragment(0, id, "a", "{}"), STOP];
  expect((await exchange(chunks)).events[0].id).toBe(id);
  const { events } = await exchange(chunks, { transcript: [QUESTION, earlier] });
  expect(events[0].id).toMatch(/^\w{9}$/);
});

const detail = (text, signature?) => ({ type: "reasoning.text", index: 0, text, signature });

test.each([
  ["reasoning", [{ reasoning: "a" }, { reasoning: "b" }], { reasoning: "ab" }],
  [
    "reasoning_content",
    [{ reasoning_content: "a" }, { reasoning_content: "b" }],
    { reasoning_content: "ab" },
  ],
  [
    "reasoning_details",
    [{ reasoning_details: [detail("a")] }, { reasoning_details: [detail("b", "s")] }],
    { reasoning_details: [detail("ab", "s")] },
  ],
  [
    "a think tag",
    [..."\n<think>a</think>"].map((content) => ({ content })),
    { content: "\n<think>a</think>Hi <think>" },
  ],
])(
  "reasoning that comes as %s is not shown, and goes back the same way",
  async (_, deltas, back) => {
    const { events } = await exchange(
      [...deltas, { content: "Hi <think>" }].map((d) => delta(d)).concat(STOP),
    );
    const outputs = events.filter(({ type }) => type === "native" || type === "text_delta");
    expect(outputs).toMatchObject([{ type: "native" }, { text: "Hi <think>" }]);

    const said = [outputs[0], { type: "text", text: outputs[1].text }].map((o) => ({
      ...o,
      step: 1,
    }));
    const { body } = await exchange([STOP], { transcript: [QUESTION, ...said, QUESTION] });
    expect(body.messages[2]).toEqual({ role: "assistant", content: "Hi <think>", ...back });
  },
);

test.each([
  { prompt_tokens_details: { cached_tokens: 70 } },
  { prompt_cache_hit_tokens: 70 },
  { cached_tokens: 70 },
])("cached tokens in %o are not counted twice", async (cached) => {
  const usage = { prompt_tokens: 100, completion_tokens: 5, ...cached };
  const { events } = await exchange([STOP, { choices: [], usage }]);
  expect(events[0].usage).toEqual({
    inputTokens: 30,
    cacheReadTokens: 70,
    cacheWriteTokens: 0,
    outputTokens: 5,
  });
});

test.each([{ error: { message: "Overloaded" } }, delta({}, "error")])(
  "the fault %o in mid-stream is one to try again",
  async (fault) => {
    await expect(exchange([delta({ content: "a" }), fault])).rejects.toMatchObject({
      kind: "transient",
    });
  },
);

test("empty reasoning is kept for a call, and content may come in parts", async () => {
  const content = [{ type: "text", text: "Hi" }];
  const chunks = [delta({ reasoning_content: "", content }), fragment(0, "x", "a", "{}"), STOP];
  expect((await exchange(chunks)).events.slice(0, 2)).toEqual([
    { type: "text_delta", text: "Hi" },
    { type: "native", native: { reasoning_content: "" } },
  ]);
});

test("a call does not run if its response is filtered, or never finishes", async () => {
  const call = fragment(0, "x", "a", "{}");
  expect(outline((await exchange([call, delta({}, "content_filter")])).events)).toBe("a{}");
  expect(outline((await exchange([call])).events)).toBe("a{}");
});

test("a stream that falls silent is given up on", async () => {
  vi.useFakeTimers();
  vi.stubGlobal("fetch", async () => new Response(new ReadableStream({ type: "bytes" })));
  const request = { system: "S", tools: [], transcript: [QUESTION] };
  const events = Array.fromAsync(connect(settings, modelOf("any", settings)).stream(request));
  await vi.dynamicImportSettled();
  await vi.advanceTimersByTimeAsync(LIMITS.modelSilenceMs * 1.2);
  expect(await events).toEqual([]);
});

test("a tool is forced only on a model that allows it", async () => {
  const request = { forceTool: "a" };
  expect((await exchange([STOP], request)).body.tool_choice).toBeUndefined();
  expect((await exchange([STOP], request, "gpt-5.4")).body.tool_choice.function.name).toBe("a");
});

test("no key, address or account is taken from the environment", async () => {
  for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"])
    vi.stubEnv(`OPENAI_${name}`, "leak");
  vi.stubEnv("OPENAI_BASE_URL", "http://leak.invalid");
  const { sent } = await exchange([STOP]);
  expect(sent.url).toBe("http://model.invalid/v1/chat/completions");
  expect([...sent.headers].join()).not.toContain("leak");
});
