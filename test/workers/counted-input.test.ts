import { afterEach, expect, test, vi } from "vitest";
import { newConversation, production, send } from "./production.ts";

afterEach(() => vi.unstubAllGlobals());

/** A Claude that counts far fewer tokens than the request's size suggests. A call costs 0.7 cents. */
function answerWithSmallCount() {
  const events = [
    { type: "message_start", message: { usage: { input_tokens: 1000, output_tokens: 1 } } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "Hello." } },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 500 } },
    { type: "message_stop" },
  ];
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  return new Response(body.join(""), { headers: { "Content-Type": "text/event-stream" } });
}

test("Claude's own count of the input is believed, so a budget for 20 short turns admits 19", async () => {
  vi.stubGlobal("fetch", async () => answerWithSmallCount());
  const tenant = await production.tenant();
  const budget = { monthlyBudgetUsd: 0.14 };
  await send("PATCH", `/v1/admin/tenants/${tenant.id}`, production.operator, budget);
  const { ask } = await newConversation(tenant.key);
  for (let turn = 0; turn < 19; turn++) expect(await ask("Hi")).toContain('"reason":"done"');
});
