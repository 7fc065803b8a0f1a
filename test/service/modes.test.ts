import { expect, test } from "vitest";
import { showWidget, text } from "../../scripts/scripted-model/reply.ts";
import { dataOf, endOf, useService } from "../support/api.ts";
import { blocksIn, button, heading } from "../support/blocks.ts";
import { ADMIN_TOKEN, createTenant } from "../support/tenants.ts";

const service = useService({
  vars: {
    ADMIN_TOKEN,
    MODE: "components",
    MODELS: "claude-sonnet-5-6,claude-sonnet-4-6",
    BREAKER_PAUSE_SECONDS: "3600",
  },
});
const toolsOf = (request) => request.tools.map(({ name }) => name);
const CODE = "<script>secretCode()</script>";

const newUser = async () => (await createTenant(service)).user("ann");

test("the tool is forced on a model that allows it, until there is a block", async () => {
  const api = await newUser();
  service.model.enqueue([heading("Hi")], [text("Done")]);
  await (await api.create({ model: "claude-sonnet-4-6" })).ask("Hello");
  const choices = service.model.requests.map((request) => request.tool_choice?.name);
  expect(choices).toEqual(["render_component", undefined]);
});

test("any other model is asked once more, and only once", async () => {
  const conversation = await (await newUser()).create();
  service.model.enqueue([text(CODE)], [heading("Hi")], [text("Done")]);
  expect(JSON.stringify(await conversation.ask("Hello"))).not.toContain("secretCode");
  expect(blocksIn((await conversation.read()).turns[0])).toEqual(["heading:ready"]);

  service.model.enqueue([text("No")], [text("Still no")]);
  expect(endOf(await conversation.ask("Again")).reason).toBe("error");
  expect(service.model.requests).toHaveLength(5);
});

test.each(["both", "widgets"])(
  "a conversation begun in %s mode gives no code after a change to components",
  async (mode) => {
    const tenant = await createTenant(service);
    await tenant.settings({ mode, instructions: "Count in euros." });
    const api = await tenant.user("ann");
    const conversation = await api.create();
    service.model.enqueue([showWidget("Old", "<p>Old</p>")], [text("Done")]);
    await conversation.ask("Hello");
    const [first] = service.model.requests;
    expect(JSON.stringify(first.system)).toContain("Count in euros.");
    expect(toolsOf(first).includes("render_component")).toBe(mode === "both");

    await tenant.settings({ mode: "components" });
    const replay = await (await conversation.follow("turn.0")).all();
    expect(replay.map(({ type }) => type)).toEqual(["reset"]);
    service.model.enqueue([showWidget("New", CODE), heading("Hi")], [text(CODE)]);
    const events = await conversation.ask("More");
    const snapshot = await conversation.read();
    expect(JSON.stringify([events, snapshot])).not.toMatch(/secretCode|widget_start|"url"/);
    expect(blocksIn(snapshot.turns[1])).toEqual(["heading:ready"]);
    expect(toolsOf(service.model.requests.at(-1))).toContain("render_component");
    const widget = await api.send("GET", `${conversation.path}/widgets/${snapshot.widgets[0].id}`);
    expect(widget.status).toBe(403);
  },
);

test("one user's failures open the breaker in all of their conversations, and in nobody else's", async () => {
  const tenant = await createTenant(service);
  const ask = async (user, ...replies) => {
    const conversation = await (await tenant.user(user)).create();
    service.model.enqueue(...replies);
    await conversation.ask("Hello");
    return (await conversation.read()).turns[0].parts[0]?.props.text;
  };
  const fail = () => ask("ann", { status: 400 });
  const succeed = (user) => ask(user, [heading("Fine")], [text("Done")]);

  for (const turn of [fail, fail, () => succeed("ann"), fail, fail]) await turn();
  expect(await ask("ann", [heading("")], [text("Done")])).toBeUndefined();
  const requests = service.model.requests.length;
  expect(await ask("ann")).toBe("Answers are paused for a moment");
  expect(service.model.requests).toHaveLength(requests);
  expect(await succeed("bob")).toBe("Fine");
});

test("an open breaker gives its cause, fails an action openly, and spares other models", async () => {
  const api = await newUser();
  const conversation = await api.create();
  service.model.enqueue([heading("Top"), button("More")], [text("Done")]);
  await conversation.ask("Hello");
  for (const status of [400, 400, 401]) {
    service.model.enqueue({ status });
    await conversation.ask("Again");
  }
  const cause = /API key \(401\).*try again in \d+ s/s;
  expect(dataOf(await conversation.ask("Anyone?"), "block")[1].props.text).toMatch(cause);
  expect(endOf(await conversation.ask({ action: "b1.2" })).error.message).toMatch(cause);

  service.model.enqueue([heading("Fine")], [text("Done")]);
  const other = await api.create({ model: "claude-sonnet-4-6" });
  expect(dataOf(await other.ask("Hello"), "block").at(-1).props.text).toBe("Fine");
});
