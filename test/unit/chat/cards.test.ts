import { expect, test } from "vitest";
import { arrange, standingsOf } from "../../../src/chat/card/arrange.ts";
import { subjectOf } from "../../../src/chat/card/subject.ts";

const call = (id, status, rest) => ({ type: "widget", id, url: "", status, ...rest });
const ready = (version, rest) =>
  call(`c${version}`, "ready", { widget: "w", title: "Sales", version, height: 100, ...rest });
const turn = (id, status, ...parts) => ({ id, status, parts });
const cardOf = (...parts) => arrange(turn(1, "running", ...parts))[0];

test("a turn's calls on one widget share the card of the first", () => {
  const items = arrange(
    turn(
      1,
      "running",
      call("cut", "failed", { title: "Sales", code: "<p>" }),
      ready(1),
      { type: "text", text: "And another:" },
      call("other", "streaming", { title: "Costs", code: "" }),
      call("edit", "streaming", { edits: "w", code: "" }),
    ),
  );
  expect(items.map((item) => item.calls?.map(({ id }) => id))).toEqual([
    ["cut", "c1", "edit"],
    undefined,
    ["other"],
  ]);
});

test("a later card takes over only once its version has rendered well", () => {
  const working = (status, later) =>
    standingsOf([turn(1, "done", ready(1)), turn(2, status, later)]).get("w").working.key;
  expect(working("running", ready(2, { height: undefined }))).toBe("c1");
  expect(working("done", ready(2, { broken: true }))).toBe("c1");
  expect(working("running", ready(2))).toBe("c2");
  expect(working("done", ready(2, { height: undefined }))).toBe("c2");
});

test("each new version is tried in order, and then the last good one is shown", () => {
  const untried = { height: undefined };
  const subject = (...calls) => subjectOf(cardOf(...calls), { running: true });
  expect(subject(ready(1, untried), ready(2, untried))).toMatchObject({
    version: 1,
    onTrial: true,
  });
  expect(subject(ready(1), ready(2, untried))).toMatchObject({ version: 2, onTrial: true });
  expect(subject(ready(1), ready(2, { broken: true }))).toMatchObject({
    version: 1,
    onTrial: false,
  });
});

test("the newest card shows a restored version, unless the reader has stepped to another", () => {
  const summary = { id: "w", title: "Sales", version: 1, versions: 3 };
  const card = cardOf(ready(3));
  expect(subjectOf(card, { running: false, summary }).version).toBe(1);
  expect(subjectOf(card, { running: false, summary, picked: 2 }).version).toBe(2);
});
