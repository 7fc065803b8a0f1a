import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, expect, test, vi } from "vitest";
import { Director } from "../../scripts/scripted-model/director.ts";
import { UNPACED } from "../../scripts/scripted-model/perform.ts";
import { showWidget, text } from "../../scripts/scripted-model/reply.ts";
import { conversationOf, userOf } from "../../src/durable/addresses.ts";
import { modelsOf } from "../../src/durable/models.ts";
import { fetchFrom } from "./scripted-fetch.ts";

const owner = { tenant: "local", user: "local" };

/** At a model's pace, 20 KB take 85 s, in which the alarm is set four more times. */
const PACED_ALARMS = 4;

afterEach(() => vi.unstubAllGlobals());

test("a turn with a 20 KB widget writes at most 40 rows in all objects", async () => {
  const model = new Director({ pace: UNPACED });
  vi.stubGlobal("fetch", fetchFrom(model));
  model.enqueue([text("Here."), showWidget("Report", "<p>A line</p>".repeat(1540))]);
  const { id } = await userOf(env, owner).createConversation(owner, modelsOf(env)[0]);
  const conversation = conversationOf(env, owner, id);

  // All objects of the test share one isolate, and so these prototypes.
  const [exec, ...single] = await runInDurableObject(conversation, (_, { storage }) => [
    vi.spyOn(Object.getPrototypeOf(storage.sql), "exec"),
    vi.spyOn(Object.getPrototypeOf(storage.kv), "put"),
    vi.spyOn(Object.getPrototypeOf(storage), "setAlarm"),
  ]);
  const viewer = { ancestors: ["http://localhost"], cdn: false, grounds: [] };
  const events = await conversation.startTurn({ text: "Go" }, viewer, "a key");
  expect(await new Response(events).text()).toContain('"reason":"done"');
  await conversation.stop();

  const counts = [
    ...exec.mock.results.map(({ value }) => value.rowsWritten),
    ...single.map(({ mock }) => mock.calls.length),
  ];
  expect(counts.reduce((sum, rows) => sum + rows, PACED_ALARMS)).toBeLessThanOrEqual(40);
});
