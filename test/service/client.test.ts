import { expect, test, vi } from "vitest";
import { gate, text } from "../../scripts/scripted-model/reply.ts";
import { createApi } from "../../src/client/api.ts";
import { LiveConversation } from "../../src/client/live-conversation.ts";
import { apiOf, outlineOf, useService } from "../support/api.ts";

const service = useService();

function open(id, onTestFinished) {
  const live = new LiveConversation(createApi({ baseUrl: service.url }), { id });
  onTestFinished(live.subscribe(() => {}));
  const outline = () =>
    live.state.conversation?.turns.map((turn) => [turn.status, ...outlineOf(turn)]);
  return { live, outline };
}

test("a client that was not watching catches up on the turns it missed when it sends", async ({
  onTestFinished,
}) => {
  const conversation = await apiOf(service).create();
  const { live, outline } = open(conversation.id, onTestFinished);
  live.setWatching(false);
  await expect.poll(outline).toEqual([]);

  const held = gate();
  service.model.enqueue([text("One.")], [text("Two", held, ".")], [text("Three.")]);
  await conversation.ask("From elsewhere");
  await conversation.begin("From elsewhere again");
  live.send({ text: "From here" });
  await expect.poll(outline).toEqual([
    ["done", "One."],
    ["running", "Two"],
  ]);
  expect(live.state.unsent).toMatchObject([{ status: "queued" }]);

  held.open();
  await expect.poll(outline).toEqual([
    ["done", "One."],
    ["done", "Two."],
    ["done", "Three."],
  ]);
  expect(live.state.unsent).toEqual([]);
});

test("a client stops trying, and says why, when its conversation is deleted", async ({
  onTestFinished,
}) => {
  const conversation = await apiOf(service).create();
  const { live, outline } = open(conversation.id, onTestFinished);
  await expect.poll(outline).toEqual([]);
  await live.api.delete(conversation.id);
  await expect.poll(() => live.state.failure?.code).toBe("not_found");
  expect(live.state.offline).toBe(false);
});

test("a listener that throws is reported, and the others still hear every event", async ({
  onTestFinished,
}) => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const { live } = open(undefined, onTestFinished);
  const fault = new Error("A fault in the page");
  const heard = [];
  const faulty = (_, event) => {
    if (event) throw fault;
  };
  onTestFinished(live.subscribe(faulty));
  onTestFinished(live.subscribe((_, event) => heard.push(event?.type)));

  service.model.enqueue([text("Hi.")]);
  live.send({ text: "Hello" });
  await expect
    .poll(() => heard)
    .toEqual(expect.arrayContaining(["turn_start", "text", "turn_end"]));
  expect(logged).toHaveBeenCalledWith(fault);
});

test("two tabs that hold the same first message begin one conversation and one turn", async ({
  onTestFinished,
}) => {
  const api = createApi({ baseUrl: service.url });
  const unsent = [{ key: "first", request: { text: "Hello" }, status: "queued" }];
  const store = { read: (key) => (key === "new/outbox" ? unsent : undefined), write() {} };
  service.model.enqueue([text("Hi.")]);
  const tabs = [new LiveConversation(api, { store }), new LiveConversation(api, { store })];
  for (const tab of tabs) onTestFinished(tab.subscribe(() => {}));

  const answers = () => tabs.map(({ state }) => state.conversation?.turns.map(outlineOf));
  await expect.poll(answers).toEqual([[["Hi."]], [["Hi."]]]);
  expect(tabs[0].state.id).toBe(tabs[1].state.id);
});
