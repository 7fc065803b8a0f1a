import { describe, expect, test } from "vitest";
import {
  call,
  cutOff,
  eof,
  gate,
  rawCall,
  showWidget,
  streamError,
  text,
  thinking,
} from "../../scripts/scripted-model/reply.ts";
import { apiOf, codeOf, dataOf, endOf, outlineOf, proseOf, useService } from "../support/api.ts";
import { bars } from "../support/blocks.ts";

const ADAPTERS = {
  "claude-sonnet-5-6": {},
  "anthropic-compatible": { provider: "anthropic" },
  "gpt-5.4": {},
  "openai-compatible": { provider: "openai" },
  "claude-opus-5-6": { transport: "fence" },
  "openai-with-fences": { provider: "openai", transport: "fence" },
};

const service = useService({
  model: { api: "both" },
  vars: { MODELS: Object.keys(ADAPTERS).join(), MODEL_TABLE: JSON.stringify(ADAPTERS) },
});

const outline = async (conversation, index = -1) =>
  outlineOf((await conversation.read()).turns.at(index)).map((line) => line.trim());

/** A reply that first notes what the model was told of its calls. */
function hearing(heard, reply) {
  return ({ results }) => {
    heard.push(...results);
    return reply;
  };
}

describe.each(Object.keys(ADAPTERS))("%s", (model) => {
  const create = () => apiOf(service).create({ model });

  test("prose arrives exactly, even a byte at a time, and its usage is the model's", async () => {
    service.model.enqueue({ blocks: [text("雪🍋 and `code`")], bytesPerWrite: 1 });
    const events = await (await create()).ask("Hello");
    expect(proseOf(events)).toBe("雪🍋 and `code`");
    const [{ usage, body }] = service.model.exchanges;
    expect(body.model).toBe(model);
    expect(endOf(events)).toMatchObject({
      reason: "done",
      usage: { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens },
    });
  });

  test("a widget paints while it is written, and its deltas join to its code", async () => {
    const midway = gate();
    const [first, second] = ['<p class="a">```</p>', "<p>\\ \n```\n 🍋</p>"];
    service.model.enqueue([thinking("Hm."), text("Look."), showWidget("A", first, midway, second)]);
    const conversation = await create();
    const stream = await conversation.begin("Show");
    await stream.until("widget_delta");
    midway.open();
    const events = await stream.all();
    expect(codeOf(events)).toBe(first + second);
    expect(endOf(events).reason).toBe("done");
    expect((await outline(conversation)).slice(0, 2)).toEqual(["Look.", "A:ready"]);
  });

  test("a widget is read and edited in a later turn", async () => {
    const conversation = await create();
    service.model.enqueue([showWidget("A", "<p>one</p>"), showWidget("B", "<p>b</p>")]);
    const [{ widget }, other] = dataOf(await conversation.ask("Show"), "widget_end");
    expect(other).toMatchObject({ title: "B", status: "ready" });

    const heard = [];
    const edit = call("edit_widget", { title: "A", edits: [{ old: "one", new: "two" }] });
    service.model.enqueue([call("read_widget", { title: "A" })], hearing(heard, [edit]));
    expect(endOf(await conversation.ask("Change it")).reason).toBe("done");
    expect(heard).toEqual([{ text: "<p>one</p>", isError: false }]);
    const current = await apiOf(service).json("GET", `${conversation.path}/widgets/${widget}`);
    expect(current).toMatchObject({ version: 2, code: "<p>two</p>" });
  });

  test("a broken widget is repaired in the same turn", async () => {
    const heard = [];
    const repair = call("edit_widget", { title: "A", edits: [{ old: "(", new: "()" }] });
    service.model.enqueue([showWidget("A", "<script>go(</script>")], hearing(heard, [repair]));
    const events = await (await create()).ask("Show");
    expect(heard).toMatchObject([{ isError: true, text: expect.stringContaining("cleanly") }]);
    expect(dataOf(events, "widget_end").map(({ version }) => version)).toEqual([1, 2]);
    expect(endOf(events).reason).toBe("done");
  });

  test("an invalid block goes back with its reasons, and its correction is shown", async () => {
    const heard = [];
    service.model.enqueue([bars(["x"], [1, 2])], hearing(heard, [bars(["x"], [1])]));
    const events = await (await create()).ask("Show");
    expect(heard).toMatchObject([{ isError: true, text: expect.stringContaining("each label") }]);
    expect(dataOf(events, "block").at(-1)).toMatchObject({
      status: "ready",
      props: { values: [1] },
    });
    expect(endOf(events).reason).toBe("done");
  });

  test("input that is not JSON goes back as an error, and is never shown", async () => {
    const heard = [];
    const garbled = rawCall("show_widget", '{"title": "A", "widget_code": "<p id="x>hi</p>"}');
    service.model.enqueue([garbled], hearing(heard, [text("Sorry.")]));
    const events = await (await create()).ask("Show");
    expect(heard).toMatchObject([{ isError: true, text: expect.stringContaining("invalid JSON") }]);
    expect(proseOf(events).trim()).toBe("Sorry.");
  });

  test("one call id in two turns makes two widgets", async () => {
    const conversation = await create();
    for (const title of ["A", "B"]) {
      service.model.enqueue([{ ...showWidget(title, "<p>x</p>"), id: "show_widget-0" }]);
      expect(endOf(await conversation.ask("Show")).reason).toBe("done");
    }
    expect((await conversation.read()).widgets).toHaveLength(2);
  });

  test.each([
    ["an error event", streamError()],
    ["the end of the stream", eof()],
  ])("half a call and then %s is tried again, with no doubled text", async (_, fault) => {
    service.model.enqueue(
      [text("Here."), showWidget("A", "<p>a</p>", fault)],
      [text("Here."), showWidget("A", "<p>a</p>")],
    );
    const conversation = await create();
    await conversation.ask("Show");
    expect((await outline(conversation)).slice(0, 2)).toEqual(["Here.", "A:ready"]);
  });

  test("prose after a failed call does not run into the next response's", async () => {
    service.model.enqueue([call("edit_widget", {}), text("First.")], [text("Second.")]);
    expect(proseOf(await (await create()).ask("Edit"))).toMatch(/First\.\s+Second\./);
  });

  test("a call that is cut off each time is never run, and the turn says why", async () => {
    const reply = [showWidget("A", "<p>a</p>", cutOff())];
    service.model.enqueue(reply, reply, reply);
    const conversation = await create();
    expect(endOf(await conversation.ask("Show")).error.code).toBe("output_limit");
    expect((await conversation.read()).widgets).toEqual([]);
  });

  test("a stop closes the request, and the next one is valid", async () => {
    const never = gate();
    service.model.enqueue([text("Here."), showWidget("A", "<p>a</p>", never)], [text("Again.")]);
    const conversation = await create();
    const stream = await conversation.begin("Show");
    await stream.until("widget_delta");
    await conversation.stop();
    await expect.poll(() => service.model.exchanges[0].state).toBe("aborted");
    expect(proseOf(await conversation.ask("Go on"))).toBe("Again.");
  });

  test("a refusal and a rejected key each end the turn with their reason", async () => {
    const conversation = await create();
    service.model.enqueue({ blocks: [text("No")], stop: "refusal" });
    expect(endOf(await conversation.ask("Show")).error.code).toBe("model_refused");
    service.model.enqueue({ status: 401, message: "Bad key sk-secret" });
    const { error } = endOf(await conversation.ask("Again"));
    expect(error.code).toBe("model_rejected");
    expect(error.message).not.toContain("sk-secret");
  });
});
