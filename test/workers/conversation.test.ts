import { evictDurableObject, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env, exports } from "cloudflare:workers";
import { expect, test } from "vitest";
import {
  call,
  cutOff,
  rawCall,
  renderComponent,
  showWidget,
  silence,
  text,
  thinking,
} from "../../scripts/scripted-model/reply.ts";
import { GUIDES } from "../../src/agent/prompt.ts";
import { conversationOf, userOf } from "../../src/durable/addresses.ts";
import { migrate } from "../../src/durable/migrations.ts";
import { modelsOf } from "../../src/durable/models.ts";
import { StoredBytes } from "../../src/durable/stored-bytes.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { create, owner, viewer } from "./local-user.ts";
import { useScriptedModel } from "./scripted-model.ts";

const model = useScriptedModel();

async function withValue(object, key, value, work) {
  const original = object[key];
  object[key] = value;
  await work().finally(() => Object.assign(object, { [key]: original }));
}

test("a conversation keeps the prompt that it began with when a deployment changes it", async () => {
  model.enqueue([thinking("Signed over the prompt"), text("One")], [text("Two")], [text("Three")]);
  const old = await create();
  await old.ask("One");
  await withValue(GUIDES, "both", "A new prompt.", async () => {
    await evictDurableObject(old.object);
    expect(await old.ask("Two")).toContain('"reason":"done"');
    await (await create()).ask("Three");
  });
  const prompts = model.requests.map(({ system }) => system[0].text);
  expect(prompts).toEqual([GUIDES.both, GUIDES.both, "A new prompt."]);
});

test("the alarm is set again for as long as a turn runs, and no longer", async () => {
  model.enqueue([text("Wait"), silence()]);
  const { object } = await create();
  await (await object.startTurn({ text: "Go" }, viewer)).cancel();
  expect([await runDurableObjectAlarm(object), await runDurableObjectAlarm(object)]).toEqual([
    true,
    true,
  ]);
  await object.stop();
  expect([await runDurableObjectAlarm(object), await runDurableObjectAlarm(object)]).toEqual([
    true,
    false,
  ]);
});

test("a model that falls silent is given up on and asked again", async () => {
  model.enqueue([text("Stall", silence())], [text("Answer")]);
  const { object, ask } = await create();
  await withValue(LIMITS, "modelSilenceMs", 1000, () => ask("Go"));
  expect((await object.read(viewer)).turns).toMatchObject([
    { status: "done", parts: [{ text: "Answer" }] },
  ]);
});

test.each([
  [LIMITS.recoveriesPerTurn, { status: "done" }],
  [LIMITS.recoveriesPerTurn + 1, { status: "error", error: { code: "interrupted" } }],
])("a turn cut short by %i restarts ends as %j", async (restarts, ending) => {
  model.enqueue(...Array(restarts).fill([silence()]), [text("Answer")]);
  const { id, object } = await create();
  const current = () => conversationOf(env, owner, id);
  const turn = async () => (await current().read(viewer)).turns[0];
  await (await object.startTurn({ text: "Go" }, viewer)).cancel();
  for (let n = 1; n <= restarts; n++) {
    await expect.poll(() => model.requests.length).toBe(n);
    await expect(runInDurableObject(current(), (_, ctx) => ctx.abort())).rejects.toThrow();
    await turn();
  }
  await expect.poll(turn).toMatchObject(ending);
});

test.each([
  [LIMITS.compactionsPerStep, "done"],
  [LIMITS.compactionsPerStep * 10, "error"],
])("a step that the model finds too long %i times ends as %s", async (times, reason) => {
  let tries = 0;
  const step = () => (++tries > times ? [text("Answer")] : { status: 413 });
  model.enqueue(
    ...Array(99).fill((asked) => (asked.text.startsWith("<notes>") ? [text("Notes")] : step())),
  );
  expect(await (await create()).ask("Go")).toContain(`"reason":"${reason}"`);
  expect(tries).toBe(LIMITS.compactionsPerStep + 1);
});

test.each([LIMITS.outputTokensPerStep - 1, LIMITS.outputTokensPerStep * 10])(
  "a model that can write %i tokens is asked for no more than that, or than a step's limit",
  async (outputTokens) => {
    model.enqueue([showWidget("A", "<p>a</p>")], [text("Done")]);
    await (await create({ ...modelsOf(env)[0], outputTokens })).ask("Go");
    const most = Math.min(outputTokens, LIMITS.outputTokensPerStep);
    expect(model.requests.map(({ max_tokens }) => max_tokens)).toEqual([most, most]);
  },
);

test.each([
  ["a call", (size) => call("a".repeat(size), {})],
  ["a block", (size) => renderComponent("heading", { text: "a", ["a".repeat(size)]: 1 })],
])("the error of %s goes back whole up to the limit, and clipped past it", async (_, wrong) => {
  async function errorAt(size) {
    model.enqueue([wrong(size)], [text("Sorry")]);
    await (await create()).ask("Go");
    return model.requests.at(-1).messages.at(-1).content[0].content;
  }
  const most = LIMITS.toolErrorChars;
  const room = most - (await errorAt(1)).length + 1;
  const errors = [await errorAt(room), await errorAt(room + 1), await errorAt(room * 10)];
  expect(errors.map(({ length }) => length)).toEqual([most, most, most]);
  expect(errors.map((error) => error.endsWith("…"))).toEqual([false, true, true]);
});

test.each(["a".repeat(300), "show widget!"])(
  "a call by a name that no provider would take back does not spoil the conversation (%#)",
  async (name) => {
    model.enqueue([call(name, {})], [text("Sorry")]);
    expect(await (await create()).ask("Go")).toContain('"reason":"done"');
    const [made, result] = model.requests[1].messages
      .slice(-2)
      .map(({ content }) => content.at(-1));
    expect([made.name, result.content]).toEqual(["unknown", expect.stringContaining(name)]);
  },
);

test.each([
  [LIMITS.cutOffsPerTurn, "done"],
  [LIMITS.cutOffsPerTurn + 1, "error"],
])("a turn whose calls are cut off %i times ends as %s", async (times, reason) => {
  model.enqueue(...Array(times).fill([rawCall("read_widget", "{", cutOff())]), [text("Done")]);
  expect(await (await create()).ask("Go")).toContain(`"reason":"${reason}"`);
});

test("a widget shows its first loading messages, however many it has", async () => {
  const messages = Array.from({ length: LIMITS.loadingMessages * 20 }, (_, n) => `Step ${n}`);
  const input = { title: "A", loading_messages: messages, widget_code: "<p>a</p>" };
  model.enqueue([call("show_widget", input)], [text("Done")]);
  const shown = JSON.stringify(messages.slice(0, LIMITS.loadingMessages));
  expect(await (await create()).ask("Go")).toContain(`"loadingMessages":${shown}`);
});

test("a snapshot's event id is still known after the object is evicted", async () => {
  model.enqueue([text("One")], [text("Two")]);
  const { object, ask } = await create();
  await ask("One");
  const { eventId } = await object.read(viewer);
  await evictDurableObject(object);
  const following = new Response(await object.follow(eventId, viewer)).text();
  const second = await ask("Two");
  expect(await following).toContain(second.slice(second.indexOf("event:")));
});

test("a remixed widget counts against its owner's storage at once", async () => {
  const { object } = await create();
  const total = () =>
    runInDurableObject(
      userOf(env, owner),
      (_, { storage }) => new StoredBytes(storage.sql, 1).total,
    );
  const before = await total();
  await object.remix("Large", "a".repeat(LIMITS.widgetBytes), viewer);
  expect((await total()) - before).toBeGreaterThan(LIMITS.widgetBytes / 2);
});

test("looking for a conversation that does not exist stores nothing", async () => {
  const response = await exports.default.fetch("http://localhost/v1/conversations/absent");
  expect(response.status).toBe(404);
  const tables = (_, { storage }) => storage.sql.exec("SELECT name FROM sqlite_master").toArray();
  expect(await runInDurableObject(conversationOf(env, owner, "absent"), tables)).toEqual([]);
});

test("migrations run once each, and one that fails leaves the schema as it was", async () => {
  await runInDurableObject(conversationOf(env, owner, "migrated"), (_, { storage }) => {
    const first = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')";
    const second = "ALTER TABLE notes ADD COLUMN stars DEFAULT 0";
    migrate(storage, [first]);
    expect(() => migrate(storage, [first, second, "NONSENSE"])).toThrow();
    migrate(storage, [first, second]);
    expect(storage.sql.exec("SELECT * FROM notes").toArray()).toEqual([{ text: "kept", stars: 0 }]);
  });
});
