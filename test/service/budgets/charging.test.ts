import { describe, expect, test } from "vitest";
import { gate, showWidget, silence, text } from "../../../scripts/scripted-model/reply.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { dataOf, endOf, useService } from "../../support/api.ts";
import { upload } from "../../support/files.ts";
import { ADMIN_TOKEN, bearer, createTenant, operatorOf } from "../../support/tenants.ts";
import { pdf } from "../pdf.ts";
import { billOf, conversationOf, refusalOf, settledUsage } from "./spending.ts";

const service = useService({ vars: { ADMIN_TOKEN } });

const allow = (tenant, change) =>
  operatorOf(service).send("PATCH", `/v1/admin/tenants/${tenant.id}`, change);
const maxTokens = () => service.model.requests.map((request) => request.max_tokens);

/** A turn that has begun to answer, and ends when its gate opens. */
async function heldTurn(conversation) {
  const held = gate();
  service.model.enqueue([text("One moment", held, ".")]);
  const events = await conversation.begin("Hello");
  await held.reached;
  return () => {
    held.open();
    return events.all();
  };
}

describe("a call", () => {
  test("that is stopped, or whose conversation is deleted, is charged at least what it used", async () => {
    const tenant = await createTenant(service);
    const ada = await tenant.user("ada");
    for (const end of [(it) => it.stop(), (it) => ada.send("DELETE", it.path)]) {
      service.model.enqueue([text(`${"word ".repeat(400)}!`, silence())]);
      const conversation = await ada.create();
      const events = await conversation.begin("Go");
      // Unpaced, the scripted model is further ahead of its reader than any real one could be.
      while (!(await events.until("text")).data.text.endsWith("!"));
      await end(conversation);
    }
    const { total } = await settledUsage(tenant);
    expect(total.costMicros).toBeGreaterThanOrEqual(billOf(service.model));
    expect(total.estimatedMicros).toBeGreaterThan(0);
    expect(total.turns).toBe(2);
  });

  test("that the provider turns away costs nothing", async () => {
    const tenant = await createTenant(service);
    service.model.enqueue({ status: 401 });
    await (await conversationOf(tenant, "ada")).ask("Go");
    const { total, health } = await settledUsage(tenant);
    expect([total.costMicros, health.failedShare]).toEqual([0, 1]);
  });

  test("is shortened to fit the budget, and says so if that cuts it off", async () => {
    const tenant = await createTenant(service, { monthlyBudgetUsd: 0.1 });
    service.model.enqueue([text("word ".repeat(20_000))]);
    const { error } = endOf(await (await conversationOf(tenant, "ada")).ask("Go"));
    expect(error).toEqual({ code: "budget_exhausted", message: expect.stringMatching(/month/) });
    expect((await settledUsage(tenant)).total.costMicros).toBe(billOf(service.model));
    expect(billOf(service.model)).toBeLessThanOrEqual(100_000);
  });

  test("with a PDF that the budget could not pay for never reaches the model", async () => {
    const { admin, apiKey } = await createTenant(service, { monthlyBudgetUsd: 0.5 });
    const conversation = await admin.create();
    await upload(service, conversation, "file", await pdf(50), { headers: bearer(apiKey) });
    expect(endOf(await conversation.ask("Read it")).error.code).toBe("budget_exhausted");
    expect(service.model.requests).toEqual([]);
  });

  test("that cannot be afforded in mid-turn ends the turn, which can be retried later", async () => {
    const tenant = await createTenant(service);
    const midway = gate();
    service.model.enqueue([showWidget("Chart", "<p>a</p>", midway)]);
    const conversation = await conversationOf(tenant, "ada");
    const turn = await conversation.begin("Go");
    await midway.reached;
    await allow(tenant, { monthlyBudgetUsd: 0 });
    midway.open();
    const events = await turn.all();
    expect(dataOf(events, "widget_end")[0].status).toBe("ready");
    expect(endOf(events).error.code).toBe("budget_exhausted");

    await allow(tenant, { monthlyBudgetUsd: 5 });
    expect(endOf(await conversation.ask({ retry: true })).reason).toBe("done");
  });
});

describe("a turn", () => {
  test("past its user's daily budget is refused until midnight, and leaves no trace", async () => {
    const tenant = await createTenant(service, { userDailyBudgetUsd: 0.1 });
    const ada = await conversationOf(tenant, "ada");
    service.model.enqueue([text("word ".repeat(20_000))], [text("Hello")]);
    await ada.ask("Go");
    const refusal = await refusalOf(await ada.post("word ".repeat(5000)));
    expect(refusal).toMatchObject({ status: 429, code: "budget_exhausted" });
    expect(refusal.message).toMatch(/today's budget/);
    expect(refusal.retryAfter).toSatisfy((seconds) => seconds > 0 && seconds <= 86_400);
    expect((await ada.read()).turns).toHaveLength(1);
    expect(endOf(await (await conversationOf(tenant, "bob")).ask("Hi")).reason).toBe("done");
  });

  test("waits for a reservation to come back, and then gets a useful length", async () => {
    const tenant = await createTenant(service, { monthlyBudgetUsd: 0.3 });
    const finish = await heldTurn(await conversationOf(tenant, "ada"));
    const [bob, eve] = await Promise.all(["bob", "eve"].map((it) => conversationOf(tenant, it)));
    service.model.enqueue([text("Hello")]);
    const key = { "Idempotency-Key": "once" };
    const twice = [bob.ask("Hi", key), bob.ask("Hi", key)];

    // A waiting turn can be stopped like any other.
    const stopped = eve.post("Hi");
    await expect.poll(() => Promise.race([stopped, eve.stop()]).then((r) => r.status)).toBe(409);
    expect(service.model.requests).toHaveLength(1);

    await finish();
    for (const events of await Promise.all(twice)) expect(endOf(events).reason).toBe("done");
    expect(maxTokens()).toEqual([LIMITS.usefulOutputTokens, LIMITS.usefulOutputTokens]);
    expect((await settledUsage(tenant)).total.costMicros).toBe(billOf(service.model));
  });

  test("past the user's or the tenant's number at once is refused until one ends", async () => {
    const tenant = await createTenant(service, { userTurnsAtOnce: 1, turnsAtOnce: 2 });
    const ask = async (user) => (await conversationOf(tenant, user)).post("Hi");
    const busy = (message) => ({ status: 429, code: "rate_limited", retryAfter: 10, message });
    const finishAda = await heldTurn(await conversationOf(tenant, "ada"));
    expect(await refusalOf(await ask("ada"))).toEqual(busy(expect.stringMatching(/^You have/)));
    const finishBob = await heldTurn(await conversationOf(tenant, "bob"));
    expect(await refusalOf(await ask("eve"))).toEqual(busy(expect.stringMatching(/organisation/)));
    await Promise.all([finishAda(), finishBob()]);
    await settledUsage(tenant);
    expect(await (await ask("ada")).text()).toContain('"reason":"done"');
  });
});

test("a user who sends too many requests is told when to come back, and others go on", async () => {
  const tenant = await createTenant(service, { userRequestsPerMinute: 3 });
  const [ada, bob] = [await tenant.user("ada"), await tenant.user("bob")];
  const answers = await Promise.all([1, 2, 3, 4].map(() => ada.send("GET", "/v1/session")));
  const refused = await Promise.all(answers.filter(({ ok }) => !ok).map(refusalOf));
  expect(refused).toMatchObject([{ status: 429, code: "rate_limited" }]);
  expect(refused[0].retryAfter).toSatisfy((seconds) => seconds > 0 && seconds <= 20);
  expect((await bob.send("GET", "/v1/session")).status).toBe(200);
});
