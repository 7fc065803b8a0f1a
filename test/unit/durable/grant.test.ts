import * as fc from "fast-check";
import { expect, test } from "vitest";
import { costOf } from "../../../src/agent/models/cost.ts";
import { KNOWN_MODELS } from "../../../src/agent/models/table.ts";
import { decide } from "../../../src/durable/ledger/grant.ts";
import { DEFAULT_ALLOWANCE } from "../../../src/protocol/allowance.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { NO_USAGE } from "../../../src/protocol/usage.ts";
import { SEEDED } from "../../support/property.ts";

const prices = [...Object.values(KNOWN_MODELS).map(({ price }) => price), { input: 0, output: 0 }];
const calls = fc.record({
  price: fc.constantFrom(...prices),
  inputTokens: fc.nat(200_000),
  maxOutputTokens: fc.integer({ min: 1, max: 64_000 }),
});
const purses = fc
  .tuple(fc.nat(3_000_000), fc.nat(1_000_000))
  .map(([unspent, reserved]) => ({ unspent, reserved, calls: Math.ceil(reserved / 200_000) }));
const untouched = (unspent) => ({ unspent, reserved: 0, calls: 0 });

const usual = { ...KNOWN_MODELS["claude-sonnet-5-6"], inputTokens: 8000, maxOutputTokens: 64_000 };

/** Starts calls until one must wait. They are all one user's, or each another's. */
function fill(tenant, userOf) {
  for (;;) {
    const user = userOf();
    const decision = decide(usual, tenant, user);
    if (decision.type !== "grant") return tenant.calls;
    for (const purse of [tenant, user]) {
      purse.reserved += decision.micros;
      purse.calls++;
    }
  }
}

test("whatever a granted call uses, both budgets have room for it", () => {
  const property = fc.property(calls, purses, purses, (call, tenant, user) => {
    const decision = decide(call, tenant, user);
    if (decision.type !== "grant") return;
    for (const kind of ["inputTokens", "cacheReadTokens", "cacheWriteTokens"]) {
      const used = { [kind]: call.inputTokens, outputTokens: decision.maxOutputTokens };
      expect(costOf(call, { ...NO_USAGE, ...used })).toBeLessThanOrEqual(decision.micros);
    }
    for (const { unspent, reserved } of [tenant, user]) {
      expect(reserved + decision.micros).toBeLessThanOrEqual(unspent);
    }
  });
  fc.assert(property, SEEDED);
});

test("others' reservations may delay a call, but never refuse it or make it uselessly short", () => {
  const property = fc.property(calls, purses, purses, (call, tenant, user) => {
    const alone = decide(call, untouched(tenant.unspent), untouched(user.unspent));
    const among = decide(call, tenant, user);
    expect(alone.type).not.toBe("wait");
    expect(among.type === "refuse").toBe(alone.type === "refuse");
    if (among.type !== "grant") return;
    const useful = Math.min(alone.maxOutputTokens, LIMITS.usefulOutputTokens);
    expect(among.maxOutputTokens).toBeGreaterThanOrEqual(useful);
  });
  fc.assert(property, SEEDED);
});

test.each([
  { caching: true, input: { cacheWriteTokens: 1_000_000, cacheReadTokens: 9_000_000 } },
  { caching: false, input: { inputTokens: 10_000_000 } },
])(
  "a web call's reservation covers ten readings of a full window: $input",
  ({ caching, input }) => {
    const call = { ...usual, web: { contextTokens: 1_000_000, caching } };
    const micros = costOf(call, { ...NO_USAGE, ...input, outputTokens: 1000, webSearches: 3 });
    const grant = decide({ ...call, maxOutputTokens: 1000 }, untouched(9e9), untouched(9e9));
    expect(grant.micros).toBeGreaterThanOrEqual(micros);
    expect(decide(call, untouched(9e9), untouched(micros - 20_000)).type).toBe("refuse");
  },
);

test("one user's many tabs leave a small tenant's other users room", () => {
  const [tenant, greedy] = [untouched(2_000_000), untouched(25_000_000)];
  expect(fill(tenant, () => greedy)).toBeGreaterThan(1);
  expect(decide(usual, tenant, untouched(25_000_000)).type).toBe("grant");
});

test("the default budgets hold as many turns at once as the default limits allow", () => {
  const { monthlyBudgetUsd, userDailyBudgetUsd, turnsAtOnce, userTurnsAtOnce } = DEFAULT_ALLOWANCE;
  const [month, day] = [monthlyBudgetUsd * 1e6, userDailyBudgetUsd * 1e6];
  const user = untouched(day);
  expect(fill(untouched(month), () => untouched(day))).toBeGreaterThan(turnsAtOnce);
  expect(fill(untouched(month), () => user)).toBeGreaterThan(userTurnsAtOnce);
});

test("a call that can just afford the least output gets it, and a poorer one is refused", () => {
  const call = { price: { input: 0, output: 100 }, inputTokens: 0, maxOutputTokens: 64_000 };
  const affording = (tokens) => decide(call, untouched(tokens * 100 + 1), untouched(1e9));
  const least = LIMITS.leastOutputTokens;
  expect(affording(least)).toMatchObject({ type: "grant", maxOutputTokens: least });
  expect([least - 1, 1].map(affording)).toEqual([{ type: "refuse" }, { type: "refuse" }]);
});
