import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, expect, test, vi } from "vitest";
import { showWidget, text } from "../../scripts/scripted-model/reply.ts";
import { userOf } from "../../src/durable/addresses.ts";
import { Turns } from "../../src/durable/conversation/turn/turns.ts";
import { LinkList } from "../../src/durable/user/link-list.ts";
import { create, owner, viewer } from "./local-user.ts";
import { useScriptedModel } from "./scripted-model.ts";

const model = useScriptedModel();

/** At a model's pace, 20 KB take 85 s, in which the alarm is set four more times. */
const PACED_ALARMS = 4;

afterEach(() => vi.restoreAllMocks());

test("a turn with a 20 KB widget writes at most 40 rows in all objects", async () => {
  model.enqueue([text("Here."), showWidget("Report", "<p>A line</p>".repeat(1540))]);
  const { object, ask } = await create();

  // All objects of the test share one isolate, and so these prototypes.
  const [exec, ...single] = await runInDurableObject(object, (_, { storage }) => [
    vi.spyOn(Object.getPrototypeOf(storage.sql), "exec"),
    vi.spyOn(Object.getPrototypeOf(storage.kv), "put"),
    vi.spyOn(Object.getPrototypeOf(storage), "setAlarm"),
  ]);
  expect(await ask("Go", "a key")).toContain('"reason":"done"');
  await object.stop();
  for (const spy of [exec, ...single]) expect(spy).toHaveBeenCalled();

  const counts = [
    ...exec.mock.results.map(({ value }) => value.rowsWritten),
    ...single.map(({ mock }) => mock.calls.length),
  ];
  expect(counts.reduce((sum, rows) => sum + rows, PACED_ALARMS)).toBeLessThanOrEqual(40);
});

test("the rows written do not grow with a widget's length", async () => {
  const changes = [];
  for (const elements of [10, 10_000]) {
    model.enqueue([showWidget("A", "<p>a</p>".repeat(elements))], [text("Done")]);
    const { object, ask } = await create();
    await ask("Go");
    const count = (_, { storage }) => storage.sql.exec("SELECT total_changes() AS n").one().n;
    // This waits for the turn to be settled, which is its last write.
    await object.stop();
    changes.push(await runInDurableObject(object, count));
  }
  expect(changes[1]).toBe(changes[0]);
});

test("a turn's outcome is read without the turns before it", async () => {
  model.enqueue([text("One")], [text("Two")]);
  const { object, ask } = await create();
  await ask("One");
  await ask("Two", "key");
  const all = vi.spyOn(Turns.prototype, "all");
  expect(await object.outcome("key", viewer)).toMatchObject({ id: 2, text: "Two" });
  expect(all).not.toHaveBeenCalled();
});

test("finding a conversation's links reads no others", async () => {
  await create();
  await runInDurableObject(userOf(env, owner), (_, { storage: { sql } }) => {
    const links = new LinkList(sql);
    for (let id = 0; id < 50; id++) links.save({ id: `link${id}`, conversation: `chat${id}` });
    const exec = vi.spyOn(sql, "exec");
    expect(links.idsOf("chat7")).toEqual(["link7"]);
    expect(exec.mock.results[0].value.rowsRead).toBeLessThan(5);
  });
});
