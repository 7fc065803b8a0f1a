import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, expect, test, vi } from "vitest";
import { EMPTY_TALLY } from "../../src/agent/turn-report.ts";
import { Tab } from "../../src/durable/conversation/turn/tab.ts";
import { LEDGER_TABLES, Ledger } from "../../src/durable/ledger/ledger.ts";
import { DEFAULT_ALLOWANCE } from "../../src/protocol/allowance.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { NO_USAGE } from "../../src/protocol/usage.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** A ledger with a dollar for the month, on the storage of an object that has no other use. */
const withLedger = (work) =>
  runInDurableObject(env.USERS.get(env.USERS.newUniqueId()), (_, { storage }) => {
    storage.sql.exec(LEDGER_TABLES);
    const open = () => new Ledger(storage, () => ({ ...DEFAULT_ALLOWANCE, monthlyBudgetUsd: 1 }));
    return work(open(), { open, kv: storage.kv });
  });

/** Its worst case is 0.1 dollars. */
const bid = (id, opening = { userStoredBytes: 0 }) => ({
  id,
  user: "ada",
  price: { input: 0, output: 100 },
  input: { prompt: "", bytesAfterPrompt: 0, atMostTokens: 0 },
  maxOutputTokens: 1000,
  opening,
});
const charge = (reservation, costMicros) => ({
  reservation,
  usage: NO_USAGE,
  costMicros,
  estimatedMicros: 0,
});
const statement = (...charges) => ({ conversation: "c", charges });
const report = { ...EMPTY_TALLY, tenant: "acme", outcome: "done", repairs: 0 };
const usageOf = (ledger) => ledger.usage({ from: "2027-01-31", to: "2027-02-01" });
const { signal } = new AbortController();

test("a statement that arrives twice is charged and counted once", () =>
  withLedger(async (ledger) => {
    vi.setSystemTime("2027-01-31T12:00Z");
    await ledger.reserve(statement(), bid("a"));
    const between = statement(charge("a", 7), charge("b", 0));
    for (const _ of [1, 2]) await ledger.reserve(between, bid("b", null));
    for (const _ of [1, 2]) ledger.close({ ...statement(charge("b", 5)), report });
    expect(usageOf(ledger).total).toMatchObject({ costMicros: 12, turns: 1 });
  }));

test("a call that runs over the end of the month is charged to the month that reserved it", () =>
  withLedger(async (ledger) => {
    vi.setSystemTime("2027-01-31T23:59Z");
    await ledger.reserve(statement(), bid("a"));
    await ledger.reserve(statement(charge("a", 899_000)), bid("b", null));
    vi.setSystemTime("2027-02-01T00:01Z");
    expect(usageOf(ledger).month).toMatchObject({ spentMicros: 0, reservedMicros: 0 });
    ledger.close(statement(charge("b", 100_000)));
    expect(usageOf(ledger).days.map((day) => day.costMicros)).toEqual([999_000, 0]);
    expect(await ledger.reserve(statement(), bid("c"))).toMatchObject({ maxOutputTokens: 1000 });

    vi.setSystemTime("2027-01-31T23:59Z");
    const late = ledger.reserve({ conversation: "d", charges: [] }, bid("d"));
    await expect(late).rejects.toMatchObject({ code: "budget_exhausted", retryAfterSeconds: 60 });
  }));

test("a reservation outlasts a restart, and is charged in full if nobody ever settles it", () =>
  withLedger(async (ledger, { open }) => {
    vi.setSystemTime("2027-01-31T12:00Z");
    await ledger.reserve(statement(), bid("a"));
    expect(usageOf(open()).month).toMatchObject({ spentMicros: 0, reservedMicros: 100_000 });
    vi.setSystemTime("2027-01-31T13:00Z");
    expect(usageOf(open()).month).toMatchObject({ spentMicros: 100_000, reservedMicros: 0 });
  }));

test("a charge waits on the conversation's tab for as long as the ledger is out of reach", () =>
  withLedger(async (ledger, { kv }) => {
    vi.setSystemTime("2027-01-31T12:00Z");
    vi.spyOn(console, "error").mockImplementation(() => {});
    const lost = () => Promise.reject(new Error("Network connection lost."));
    const tenant = {
      // The first answer is lost on its way back.
      reserve: vi
        .fn((...input) => ledger.reserve(...input))
        .mockImplementationOnce((...input) => ledger.reserve(...input).then(lost)),
      closeTurn: lost,
    };
    const tab = new Tab(kv, "c", () => tenant);
    await tab.reserve(bid("a"), signal);
    tab.use();
    tab.charge(charge("a", 7));
    await tab.close(report);
    expect(usageOf(ledger).month).toMatchObject({ spentMicros: 0, reservedMicros: 100_000 });

    tenant.closeTurn = async (sent) => ledger.close(sent);
    await new Tab(kv, "c", () => tenant).flush();
    expect(usageOf(ledger).month).toMatchObject({ spentMicros: 7, reservedMicros: 0 });
  }));

test("a warning stands, and is logged, once more than 5% of recent blocks are invalid", () =>
  withLedger(async (ledger) => {
    vi.setSystemTime("2027-01-31T12:00Z");
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const warningAfter = async (blocks) => {
      await ledger.reserve(statement(), bid("a"));
      ledger.close({ ...statement(), report: { ...report, blocks, invalidBlocks: 1 } });
      return usageOf(ledger).health.warning;
    };
    expect(await warningAfter(20)).toBeUndefined();
    expect(await warningAfter(1)).toMatch(/^2 of 21 blocks/);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('"invalid_blocks"')]]);
    vi.setSystemTime("2027-02-02T12:00Z");
    expect(usageOf(ledger).health.warning).toBeUndefined();
  }));

test("a report names only the dearest users, and its total counts them all", () =>
  withLedger((ledger) => {
    const most = LIMITS.usersPerUsageReport;
    for (const count of [most, most + 1, most * 5]) {
      const row = (_, n) => ({ day: "2027-01-31", user: `u${n + 1}`, costMicros: n + 1, turns: 1 });
      ledger.book.replace(Array.from({ length: count }, row));
      const { users, total } = usageOf(ledger);
      expect([users.length, users[0].user, total.turns]).toEqual([most, `u${count}`, count]);
    }
  }));
