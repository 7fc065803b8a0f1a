import { afterEach, expect, test, vi } from "vitest";
import { modelOf } from "../../../src/agent/models/resolve.ts";
import { ModelSettings } from "../../../src/agent/models/settings.ts";
import { connect } from "../../../src/agent/providers/connect.ts";
import { readEventData } from "../../../src/agent/providers/read.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** A response that sends these bytes, and then stays open. */
function openResponse(...writes) {
  const start = (body) => {
    for (const bytes of writes) body.enqueue(new Uint8Array(bytes));
  };
  return new Response(new ReadableStream({ type: "bytes", start }));
}

const dataOf = async (response) => (await Array.fromAsync(readEventData(response))).flat();

test("an event that is longer than one read comes whole, whatever characters it has", async () => {
  const data = "é😀a".repeat(20_000);
  expect(await dataOf(new Response(`data: ${data}\n\ndata: next\n\n`))).toEqual([data, "next"]);
});

test("the last event needs no blank line after it", async () => {
  expect(await dataOf(new Response("data: 1\n\ndata: 2"))).toEqual(["1", "2"]);
});

test("[DONE] ends a stream that its server leaves open", async () => {
  const response = openResponse(Buffer.from("data: 1\n\ndata: [DONE]\n\ndata: 2\n\n"));
  expect(await dataOf(response)).toEqual(["1"]);
});

test("an answer that is left unread leaves no timer running", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const start = { type: "content_block_start", content_block: { type: "text", text: "Hello" } };
  vi.stubGlobal("fetch", async () =>
    openResponse(Buffer.from(`data: ${JSON.stringify(start)}\n\n`)),
  );
  const settings = ModelSettings.parse({
    ANTHROPIC_API_KEY: "key",
    ANTHROPIC_BASE_URL: "http://model.invalid",
  });
  const provider = connect(settings, modelOf("claude-sonnet-5-6", settings));
  const transcript = [{ type: "user", text: "Hi" }];
  const events = provider.stream({ system: "S", tools: [], transcript, maxOutputTokens: 100 });

  await events.next();
  expect(vi.getTimerCount()).toBe(1);
  await events.return();
  await expect.poll(() => vi.getTimerCount()).toBe(0);
});
