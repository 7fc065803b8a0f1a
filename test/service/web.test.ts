import { describe, expect, test } from "vitest";
import { gate, text } from "../../scripts/scripted-model/reply.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { dataOf, endOf, proseOf, useService } from "../support/api.ts";
import { ADMIN_TOKEN, createTenant } from "../support/tenants.ts";
import { fetched, fetchPage, found, said, search, webReply } from "../support/web.ts";
import { settledUsage } from "./budgets/spending.ts";

const service = useService({
  vars: {
    ADMIN_TOKEN,
    MODELS: "claude-sonnet-5-6,claude-opus-5-6,other",
    MODEL_TABLE: JSON.stringify({ "claude-opus-5-6": { transport: "fence" } }),
  },
});

const TIDES = { url: "https://example.org/tides", title: "Tides" };
const lastRequest = () => service.model.requests.at(-1);
const webTools = () => (lastRequest().tools ?? []).flatMap(({ type, name }) => (type ? name : []));
const sentBack = () =>
  lastRequest()
    .messages.filter(({ role }) => role === "assistant")
    .flatMap(({ content }) => content);

async function withWeb(web = true, terms?) {
  const tenant = await createTenant(service, terms);
  if (web) await tenant.settings({ web });
  const user = await tenant.user("ada");
  return { tenant, user, conversation: await user.create() };
}

test("the web is off by default, and the policy of the moment binds each step", async () => {
  const { tenant, conversation } = await withWeb(false);
  await conversation.ask("One");
  expect(webTools()).toEqual([]);

  await tenant.settings({ web: true });
  const midway = gate();
  service.model.enqueue({ blocks: [text("Looking", midway)], stop: "pause_turn" }, [text("Done")]);
  const turn = await conversation.begin("Two");
  await midway.reached;
  expect(webTools()).toEqual(["web_search", "web_fetch"]);
  await tenant.settings({ web: false });
  midway.open();
  expect(endOf(await turn.all()).reason).toBe("done");
  expect(webTools()).toEqual([]);
});

test.each(["other", "claude-opus-5-6"])(
  "%s, which cannot use them, gets no web tools",
  async (model) => {
    const { user } = await withWeb();
    expect(endOf(await (await user.create({ model })).ask("Hi")).reason).toBe("done");
    expect(webTools()).toEqual([]);
  },
);

test("lookups show a status and their sources, are paid for, and go back as they came", async () => {
  const { tenant, conversation } = await withWeb();
  const citations = [{ type: "web_search_result_location", ...TIDES, encrypted_index: "1" }];
  const blocks = [
    search("s1", "tide times"),
    found("s1", TIDES, { url: "javascript:alert(1)", title: "Trap" }),
    fetchPage("f1", TIDES.url),
    fetched("f1", TIDES.url, TIDES.title),
    said("High tide is at noon.", { citations }),
  ];
  const usage = { input_tokens: 30_000, server_tool_use: { web_search_requests: 1 } };
  service.model.enqueue(webReply(blocks, "end_turn", usage));
  const events = await conversation.ask("When is high tide?");

  expect(dataOf(events, "status").map((status) => status.text)).toEqual([
    "Searching the web for “tide times”…",
    "Reading example.org…",
  ]);
  expect((await conversation.read()).turns[0].sources).toEqual([TIDES]);
  expect(endOf(events).usage.webSearches).toBe(1);
  expect((await settledUsage(tenant)).total.costMicros).toBe(30_000 * 2 + 100 * 10 + 10_000);
  await conversation.ask("Thanks");
  expect(sentBack()).toEqual(blocks);
});

describe.each([
  {
    when: "the API pauses",
    reply: webReply([said("Looking."), search("s1", "tides")], "pause_turn"),
  },
  {
    when: "the model also calls a tool of ours",
    reply: webReply(
      [
        { type: "tool_use", id: "t1", name: "load_guidelines", input: { modules: ["art"] } },
        search("s1", "tides"),
      ],
      "tool_use",
    ),
  },
])("when $when before a search has run", ({ reply }) => {
  const rest = webReply([found("s1", TIDES), said("Noon.")]);

  async function heldAfterReply() {
    const { conversation } = await withWeb();
    const held = gate();
    service.model.enqueue(reply, [held]);
    const turn = await conversation.begin("When?");
    await held.reached;
    return { conversation, turn };
  }

  test("the turn goes on, and keeps the search with its result", async () => {
    const { conversation } = await withWeb();
    service.model.enqueue(reply, rest);
    expect(proseOf(await conversation.ask("When?"))).toContain("Noon.");
    await conversation.ask("Thanks");
    expect(sentBack()).toEqual(expect.arrayContaining([search("s1", "tides"), found("s1", TIDES)]));
  });

  test("a stop leaves later requests valid", async () => {
    const { conversation } = await heldAfterReply();
    await conversation.stop();
    for (const request of ["Never mind", "Really"]) {
      expect(endOf(await conversation.ask(request)).reason).toBe("done");
    }
  });

  test("a crash does not lose the turn", async () => {
    const { conversation, turn } = await heldAfterReply();
    await turn.close();
    service.model.enqueue(rest);
    await service.restart();
    await expect
      .poll(async () => (await conversation.read()).turns[0])
      .toMatchObject({ status: "done", sources: [TIDES] });
  });
});

test("a page too large to keep leaves the conversation usable", async () => {
  const { conversation } = await withWeb();
  const page = fetched("f1", TIDES.url, "Tables", "x".repeat(2_500_000));
  service.model.enqueue(webReply([fetchPage("f1", TIDES.url), page, said("Noon.")]));
  for (const message of ["Read it", "Thanks"]) {
    expect(endOf(await conversation.ask(message)).reason).toBe("done");
  }
  expect(sentBack()[1].content.error_code).toBe("content_too_large");
});

test("a budget that cannot cover the lookups refuses the turn before it begins", async () => {
  const { tenant, conversation } = await withWeb(true, { monthlyBudgetUsd: 1 });
  expect((await conversation.post("Hi")).status).toBe(429);
  await tenant.settings({ web: false });
  expect((await conversation.post("Hi")).status).toBe(200);
  await settledUsage(tenant);
});

test("a call that breaks off is charged for the lookups that it had made", async () => {
  const { tenant, conversation } = await withWeb();
  service.model.enqueue(
    webReply([search("s1", "tides"), found("s1", TIDES)], null),
    webReply([said("No.")]),
  );
  await conversation.ask("When?");
  const searchAndResults = 10_000 + 20_000 * 2;
  expect((await settledUsage(tenant)).total.costMicros).toBeGreaterThan(searchAndResults);
});

test("each step tells the provider how many lookups it may make, and of how much", async () => {
  const { conversation } = await withWeb();
  await conversation.ask("Look it up");
  expect(lastRequest().tools.filter(({ type }) => type)).toMatchObject([
    { max_uses: LIMITS.webSearchesPerStep },
    { max_uses: LIMITS.webFetchesPerStep, max_content_tokens: LIMITS.webPageTokens },
  ]);
});
