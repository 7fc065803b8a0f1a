import { expect, test } from "vitest";
import {
  call,
  cutOff,
  gate,
  rawCall,
  renderComponent,
  showWidget,
  text,
} from "../../scripts/scripted-model/reply.ts";
import { apiOf, dataOf, endOf, lastResults, useService } from "../support/api.ts";
import { bars, blocksIn, button, heading } from "../support/blocks.ts";

const service = useService();
const api = apiOf(service);
const DONE = { blocks: [] };

async function answerWith(...replies) {
  const conversation = await api.create();
  service.model.enqueue(...replies, DONE);
  const events = await conversation.ask("Report");
  const turns = async () => (await conversation.read()).turns;
  return { ...conversation, events, turns, turn: (await turns())[0] };
}

test("each prop is sent once as a change, and all of them once at the end", async () => {
  const rows = Array.from({ length: 50 }, (_, i) => [`row-${i}-`, i]);
  const props = { columns: ["Name", "Rank"], rows };
  const input = JSON.stringify({ block: { component: "data_table", props } });
  const [first, second, rest] = input.split(/(?=\["row-[24]0-)/);
  const [at20, at40] = [gate(), gate()];
  service.model.enqueue([rawCall("render_component", first, at20, second, at40, rest)], DONE);
  const conversation = await api.create();
  const events = await conversation.begin("Report");
  const rowsSent = async () => (await conversation.read()).turns[0].parts[0]?.props.rows;
  // Changes that are still unsent when the call ends are dropped, so the model waits for them.
  await expect.poll(rowsSent).toEqual(rows.slice(0, 20));
  at20.open();
  await expect.poll(rowsSent).toEqual(rows.slice(0, 40));
  at40.open();

  const sent = dataOf(await events.all(), "block");
  const changes = sent.flatMap((data) => data.changes ?? []);
  const begun = changes.filter((change) => "value" in change).map(({ path }) => path.join());
  expect(begun.length).toBeGreaterThan(0);
  expect(new Set(begun).size).toBe(begun.length);
  expect(sent.filter((data) => data.props)).toEqual([
    { id: "b1.1", component: "data_table", status: "ready", props },
  ]);
});

test.each([
  ["too few values", "bar_chart", { labels: ["a", "b"], values: [1] }, "one value for each"],
  ["too many bars", "bar_chart", { labels: Array(25).fill("a"), values: Array(25).fill(1) }, "24"],
  ["too many rows", "data_table", { columns: ["a"], rows: Array(51).fill([1]) }, "50"],
  ["too many columns", "data_table", { columns: Array(7).fill("a"), rows: [] }, "6"],
  ["an unknown prop", "heading", { text: "Hi", html: "<b>" }, "html"],
  ["an unknown component", "constructor", {}, "The components are"],
  ["a missing target", "action_button", { label: "a", request: "b", target: "b9.9" }, "b9.9"],
])("a block with %s is invalid, and the model hears why", async (_, component, props, reason) => {
  const { turn } = await answerWith([renderComponent(component, props)]);
  expect(turn.parts).toMatchObject([{ status: "invalid" }]);
  expect(turn.parts[0].props).toEqual({});
  expect(JSON.stringify(lastResults(service.model))).toContain(reason);
});

test("a correction takes the invalid block's place, wherever it says what it replaces", async () => {
  const block = { component: "bar_chart", props: { labels: ["a"], values: [1] } };
  const late = call("render_component", { block, replaces: "b1.1" });
  const { turn } = await answerWith([bars(["a"], [1, 2]), heading("After")], [late]);
  expect(blocksIn(turn)).toEqual(["bar_chart:ready", "heading:ready"]);
});

test("props may come before the component, or as a string of JSON", async () => {
  const block = { props: { text: "Hi" }, component: "heading" };
  const calls = [block, JSON.stringify(block)].map((one) =>
    call("render_component", { block: one }),
  );
  expect(blocksIn((await answerWith(calls)).turn)).toEqual(["heading:ready", "heading:ready"]);
});

test("a table's corner may be blank, and a blank target is none", async () => {
  const table = renderComponent("data_table", { columns: ["", "A"], rows: [["Price", 1]] });
  const { turn } = await answerWith([table, button("More", "")]);
  expect(blocksIn(turn)).toEqual(["data_table:ready", "action_button:ready"]);
  expect(turn.parts[1].action.target).toBe("b1.1");
});

test("a block that is cut off does not stay streaming", async () => {
  const opening = '{"block":{"component":"heading","props":{"text":"Hal';
  const { turn } = await answerWith([rawCall("render_component", opening, cutOff())]);
  expect(turn.parts).toMatchObject([{ status: "invalid", unfinished: true }]);
});

test("an answer holds seven blocks and three buttons, however many steps it takes", async () => {
  const buttons = ["a", "b", "c", "d"].map((label) => button(label));
  const headings = ["1", "2", "3", "4", "5"].map((words) => heading(words));
  const { turn, events } = await answerWith(buttons, headings);
  expect(turn.parts.map(({ props }) => props.label ?? props.text).join("")).toBe("abc1234");
  expect(new Set(dataOf(events, "block").map(({ id }) => id)).size).toBe(7);
  expect(JSON.stringify(service.model.requests.at(-1))).toMatch(/3 buttons.*7 blocks/);
});

test("an action replaces only its block, turns later and across a restart", async () => {
  const conversation = await answerWith([heading("Top"), bars(["a"], [1]), button("More")]);
  service.model.enqueue([text("Unrelated")]);
  await conversation.ask("Something else");

  const held = gate();
  service.model.enqueue(
    [held],
    [
      text("Sure"),
      heading("Not mine", "b1.1"),
      showWidget("Extra", "<p>Extra</p>"),
      bars(["b"], [2]),
      bars(["c"], [3]),
    ],
  );
  const stream = await conversation.begin({ action: "b1.3" });
  await held.reached;
  await stream.close();
  await service.restart();
  await expect.poll(async () => (await conversation.turns()).at(-1).status).toBe("done");
  await service.restart();

  const [first, , action] = await conversation.turns();
  const replaced = { ...conversation.turn.parts[1], props: { labels: ["b"], values: [2] } };
  expect(first.parts).toEqual(conversation.turn.parts.with(1, replaced));
  expect(action).toMatchObject({ message: { request: "Do More", target: "b1.2" }, parts: [] });
});

test("a failed action leaves its block as it was, and a retry still aims at it", async () => {
  const conversation = await answerWith([heading("Old"), button("More")]);
  service.model.enqueue([heading("")], DONE, DONE);
  expect(endOf(await conversation.ask({ action: "b1.2" })).reason).toBe("error");
  expect((await conversation.turns())[0]).toEqual(conversation.turn);
  service.model.enqueue([heading("New")]);
  await conversation.ask({ retry: true });
  expect((await conversation.turns())[0].parts[0].props.text).toBe("New");
});

test("an action must name a stored button, and can say nothing more", async () => {
  const { post } = await answerWith([heading("Top"), button("More")]);
  for (const action of ["b1.1", "b7.1", ""]) expect((await post({ action })).status).toBe(404);
  expect((await post({ action: "b1.2", target: "b1.2" })).status).toBe(400);
});

test("an answer renders to static HTML in which the model's words stay text", async () => {
  const tag = "<script>alert(1)</script>";
  const prose = text(`**Bold** ${tag} [link](javascript:1) ![${tag}](https://example.com/a.png)`);
  const { path } = await answerWith([prose, heading(tag), bars(["May"], [5]), button("More")]);
  const page = await (await api.send("GET", `${path}/turns/1/html`)).text();
  expect(page).toMatch(/<strong>Bold<.*<h2>&#60;script.*<svg.*May/s);
  expect(page).not.toMatch(/<script|<button|<img|<a /);
  expect((await api.send("GET", `${path}/turns/2/html`)).status).toBe(404);
});
