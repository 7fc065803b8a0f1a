import { expect, test } from "vitest";
import { gate, showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { eventsOf, useService } from "../../support/api.ts";
import { ADMIN_TOKEN, createTenant } from "../../support/tenants.ts";
import { billOf, conversationOf, refusalOf, settledUsage } from "./spending.ts";

const service = useService({ vars: { ADMIN_TOKEN } });

const USERS = 200;
/** A turn with this widget costs about 4 cents, and its first call could cost 65. */
const WIDGET = "<p>A line of a report.</p>".repeat(400);
const BUDGET = 800_000;

const answer = ({ step }) => (step === 0 ? [showWidget("Report", WIDGET)] : [text("Done.")]);

async function crowd() {
  const tenant = await createTenant(service, { monthlyBudgetUsd: BUDGET / 1e6 });
  const users = Array.from({ length: USERS }, (_, n) => conversationOf(tenant, `user ${n}`));
  return { tenant, conversations: await Promise.all(users) };
}

async function askUntilRefused(conversation) {
  for (;;) {
    const response = await conversation.post("Report, please");
    if (!response.ok) return refusalOf(response);
    await (await eventsOf(response)).all();
  }
}

test("200 users at once spend nine tenths of a small budget and no more than all of it", async () => {
  service.model.enqueue(...Array(USERS).fill(answer));
  const { tenant, conversations } = await crowd();
  const refusals = await Promise.all(conversations.map(askUntilRefused));

  const { month, total } = await settledUsage(tenant);
  expect(month.spentMicros).toBe(billOf(service.model));
  expect(month.spentMicros).toBeLessThanOrEqual(BUDGET);
  expect(month.spentMicros).toBeGreaterThanOrEqual(0.9 * BUDGET);
  expect(total.turns).toBeGreaterThanOrEqual(15);
  expect(total.failedTurns).toBeLessThanOrEqual(3);
  expect(new Set(refusals.map(({ status, code }) => `${status} ${code}`))).toEqual(
    new Set(["429 budget_exhausted"]),
  );
}, 120_000);

test("killed in the middle of that, the server still stays within the budget and leaks nothing", async () => {
  const midway = gate();
  const held = [showWidget("Report", WIDGET, midway)];
  service.model.enqueue(...Array(8).fill(answer), held, ...Array(USERS).fill(answer));
  const { tenant, conversations } = await crowd();
  const before = Promise.allSettled(conversations.map(askUntilRefused));
  await midway.reached;
  await service.kill();
  await before;
  await service.restart();

  await Promise.all(conversations.map(askUntilRefused));
  const { month, total } = await settledUsage(tenant);
  expect(total.estimatedMicros).toBeGreaterThan(0);
  expect(month.spentMicros).toBeGreaterThanOrEqual(billOf(service.model));
  expect(month.spentMicros).toBeLessThanOrEqual(BUDGET);
}, 120_000);
