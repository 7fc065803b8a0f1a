import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  call,
  cutOff,
  eof,
  gate,
  showWidget,
  streamError,
  text,
  thinking,
} from "../../scripts/scripted-model/reply.ts";
import { apiOf, codeOf, dataOf, endOf, outlineOf, proseOf, useService } from "../support/api.ts";
import { SEEDED } from "../support/property.ts";

const service = useService();
const api = apiOf(service);

const PLACES = 9;

/** A reply with every kind of block, and `cue` at one of the places between or inside them. */
function replyWith(cue, place) {
  const at = (here) => (here === place ? [cue] : []);
  return [
    ...at(0),
    thinking("Let me ", ...at(1), "think"),
    ...at(2),
    text("Here ", ...at(3), "they are"),
    showWidget("A", "<p>a</p><p", ...at(4), ">b</p>"),
    ...at(5),
    call("load_guidelines", { modules: ["art"] }),
    thinking("And ", ...at(6), "next"),
    ...at(7),
    showWidget("B", "<p>c</p>"),
    ...at(8),
  ];
}

describe("resuming", () => {
  test("a reader that drops twice across a step, and a second tab, get everything once", async () => {
    const [first, second] = [gate(), gate()];
    service.model.enqueue(
      [text("One"), showWidget("A", "<p>a</p>", first, "<p>b</p>")],
      [text("Two ", second, "three")],
    );
    const conversation = await api.create();
    const otherTab = await conversation.follow((await conversation.read()).eventId);

    const a = await conversation.begin("Go");
    await a.until("widget_delta");
    await a.close();
    first.open();
    const b = await conversation.follow(a.seen.at(-1).id);
    await b.until("text");
    await b.close();
    second.open();
    const whole = await otherTab.all();
    const c = await conversation.follow(b.seen.at(-1).id);

    expect([...a.seen, ...b.seen, ...(await c.all())]).toEqual(whole);
    expect([proseOf(whole), codeOf(whole)]).toEqual(["OneTwo three", "<p>a</p><p>b</p>"]);
  });

  test("an id that is not known gets a snapshot", async () => {
    const conversation = await api.create();
    await conversation.ask("Go");
    const events = await (await conversation.follow("nonsense")).all();
    expect(events).toMatchObject([{ type: "reset", data: await conversation.read() }]);
  });
});

describe("stopping", () => {
  test("cancels the model's call, keeps what was shown, and tells the model of the prose", async () => {
    service.model.enqueue(replyWith(gate(), 4));
    const conversation = await api.create();
    const events = await conversation.begin("Go");
    await events.until("widget_delta");
    await conversation.stop();

    expect(endOf(await events.all()).reason).toBe("stopped");
    await expect.poll(() => service.model.exchanges[0].state).toBe("aborted");
    expect(outlineOf((await conversation.read()).turns[0])).toEqual(["Here they are", "A:failed"]);
    await conversation.ask("Next");
    expect(service.model.requests[1].messages[1].content).toEqual([
      { type: "text", text: "Here they are" },
    ]);
  });

  test("wherever and however turns are cut, the next request is valid", async () => {
    const how = fc.constantFrom("stop", "stop", "max_tokens", "refusal", "eof", "error");
    const cut = fc.record({ how, place: fc.nat(PLACES - 1), retry: fc.boolean() });
    const property = fc.asyncProperty(
      fc.array(cut, { minLength: 1, maxLength: 3 }),
      async (cuts) => {
        const conversation = await api.create();
        let mayRetry = false;
        for (const { how, place, retry } of cuts) {
          const cue = { stop: gate(), eof: eof(), error: streamError() }[how] ?? cutOff(how);
          service.model.reset();
          service.model.enqueue(replyWith(cue, place));
          const events = await conversation.begin(retry && mayRetry ? { retry } : "Go");
          if (how === "stop") await cue.reached.then(conversation.stop);
          mayRetry = endOf(await events.all()).reason !== "done";
          expect(service.model.refusals).toEqual([]);
        }
        expect(endOf(await conversation.ask("Last")).reason).toBe("done");
        expect(JSON.stringify(await conversation.read())).not.toMatch(/"(streaming|running)"/);
      },
    );
    await fc.assert(property, { ...SEEDED, numRuns: 16 });
  });
});

test("after kill -9 at any place, the turn goes on from its last finished call", async () => {
  const running = [];
  for (let place = 0; place < PLACES; place++) {
    const cue = gate();
    service.model.enqueue(replyWith(cue, place));
    const conversation = await api.create();
    const events = await conversation.begin("Go");
    await cue.reached;
    const finished = place === 8 ? 2 : Number(place >= 5);
    await events.until("turn_start");
    while (dataOf(events.seen, "widget_end").length < finished) await events.until("widget_end");
    await events.close();
    running.push({ conversation, finished, lastId: events.seen.at(-1).id });
  }
  await service.kill();
  service.model.enqueue(...Array(2 * PLACES).fill([text("Resumed")]));
  await service.restart();

  for (const { conversation, finished, lastId } of running) {
    const [first] = await (await conversation.follow(lastId)).all();
    expect(first.type).toBe("reset");
    const { turns, widgets } = await conversation.read();
    const before = [[], ["Here they are", "A:ready"], ["Here they are", "A:ready", "B:ready"]][
      finished
    ];
    expect(turns.map(outlineOf)).toEqual([[...before, "Resumed"]]);
    expect(widgets.map(({ versions }) => versions)).toEqual(Array(finished).fill(1));
    expect(endOf(await conversation.ask("Next")).reason).toBe("done");
  }
});

test("after kill -9 between the model's last word and the turn's end, it is not asked again", async () => {
  // With fences, the wait for a browser's report comes after the last word.
  await service.restart({ WIDGET_TRANSPORT: "fence" });
  service.model.enqueue([showWidget("A", "<p>a</p>"), text("The end `")]);
  const conversation = await api.create();
  const events = await conversation.begin("Go", {}, "?reports=true");
  // The backtick might open a fence, so it comes only once the server has read the model's stop.
  while (!(await events.until("text")).data.text.endsWith("`"));
  await expect.poll(() => service.model.exchanges[0].state).toBe("finished");
  await conversation.read();
  await events.close();
  await service.restart({ WIDGET_TRANSPORT: "fence" });

  await expect.poll(async () => (await conversation.read()).turns[0].status).toBe("done");
  expect(service.model.requests).toHaveLength(1);
});
