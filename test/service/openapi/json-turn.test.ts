import { expect, test } from "vitest";
import { gate, showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { apiOf, outlineOf, useService } from "../../support/api.ts";
import { conformanceTo } from "./conformance.ts";

const service = useService();
const api = apiOf(service);
const AS_JSON = { Accept: "application/json" };

test("a turn can be asked for as one answer, which its key gives again after later turns", async () => {
  const conversation = await api.create();
  service.model.enqueue([text("Here."), showWidget("Note", "<p>Note</p>")], [text("Done.")]);
  const headers = { ...AS_JSON, "Idempotency-Key": "first" };
  const check = conformanceTo(await api.json("GET", "/openapi.json"));
  const response = await conversation.post("Show a note", headers);
  const [answer] = await check("post", "/v1/conversations/{id}/turns", response);
  expect(answer).toMatchObject({ id: 1, status: "done", text: "Here.\n\nDone." });
  expect(outlineOf(answer)).toEqual(["Here.", "Note:ready", "Done."]);
  expect(answer.usage.outputTokens).toBeGreaterThan(0);
  expect(await (await service.fetch(answer.parts[1].url)).text()).toContain("Note");

  await conversation.ask("Something else");
  const again = await (await conversation.post("Show a note", headers)).json();
  expect(again).toMatchObject({ id: 1, text: answer.text, usage: answer.usage });
});

test("an answer that is stopped or fails says so, and keeps what it had", async () => {
  const conversation = await api.create();
  const midway = gate();
  service.model.enqueue([text("So far", midway, " and more")], { status: 400 });
  const answering = conversation.post("Go", AS_JSON);
  await midway.reached;
  await expect.poll(async () => (await conversation.read()).turns[0].parts).toHaveLength(1);
  expect((await conversation.post("Again", AS_JSON)).status).toBe(409);
  await conversation.stop();
  expect(await (await answering).json()).toMatchObject({ status: "stopped", text: "So far" });

  const failed = await (await conversation.post("Again", AS_JSON)).json();
  expect(failed).toMatchObject({ status: "error", error: { code: "model_rejected" } });
});

test("a client that accepts anything, or prefers events, gets events", async () => {
  const conversation = await api.create();
  for (const Accept of ["*/*", "application/json;q=0.5, text/event-stream"]) {
    const response = await conversation.post("Hello", { Accept });
    expect(await response.text()).toContain("event: turn_end");
  }
});
