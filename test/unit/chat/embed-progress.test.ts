import { expect, test } from "vitest";
import { reduceConversation } from "../../../src/client/reduce-conversation.ts";
import { emitProgress } from "../../../src/embed/progress.ts";

const EMPTY = { id: "c", turns: [], widgets: [] };
const usage = { outputTokens: 7 };

const turn = (id, reason) => [
  { type: "turn_start", data: { id, message: { text: "Show it" }, startedAt: 0 } },
  { type: "widget_start", data: { id: `call ${id}`, url: "" } },
  {
    type: "widget_end",
    data: { id: `call ${id}`, status: "ready", widget: "w", title: "Sales", version: id },
  },
  { type: "text", data: { text: "There." } },
  { type: "turn_end", data: { reason, usage } },
];
const EVENTS = [...turn(1, "done"), ...turn(2, "stopped")];

function heardOf(events) {
  const heard = [];
  events.reduce((before, event) => {
    const after = reduceConversation(before, event);
    emitProgress((type, detail) => heard.push({ type, ...detail }), [before, after], event);
    return after;
  }, EMPTY);
  return heard;
}

test("a page hears once of each turn and version, whatever stretch a reset stands for", () => {
  const live = heardOf(EVENTS);
  expect(live).toMatchObject([
    { type: "vitrine-turn-start", id: 1 },
    { type: "vitrine-widget", conversation: "c", version: 1 },
    { type: "vitrine-turn-end", reason: "done", usage },
    { type: "vitrine-turn-start", id: 2 },
    { type: "vitrine-widget", version: 2 },
    { type: "vitrine-turn-end", reason: "stopped", usage },
  ]);

  const withoutUsage = (heard) => heard.map(({ usage, ...rest }) => rest);
  for (let from = 0; from < EVENTS.length; from++) {
    for (let to = from; to <= EVENTS.length; to++) {
      const reset = { type: "reset", data: EVENTS.slice(0, to).reduce(reduceConversation, EMPTY) };
      const heard = heardOf(EVENTS.toSpliced(from, to - from, reset));
      expect(withoutUsage(heard)).toEqual(withoutUsage(live));
    }
  }
});
