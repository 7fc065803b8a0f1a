import { expect, test, vi } from "vitest";
import { isNearlyFull } from "../../../src/agent/compaction.ts";
import { describeFiles } from "../../../src/agent/files/profile.ts";
import { ModelError } from "../../../src/agent/provider.ts";
import { webEventsOf } from "../../../src/agent/providers/anthropic/web.ts";
import { withRetries } from "../../../src/agent/retry.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { reduceTurn } from "../../../src/protocol/reduce.ts";

vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));

const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const host = { output: { rewind() {}, emit() {} } };
const around = (limit) => [limit, limit + 1, limit * 20];

test.each([
  ["compactAtTokens", 1_000_000, LIMITS.compactAtTokens],
  ["three quarters of a small context", 8000, 6000],
])("a transcript is condensed once it is past %s", (_, contextTokens, limit) => {
  const isFull = (tokens) =>
    isNearlyFull({
      transcript: { items: list(3, Object), bytes: tokens * 3 },
      provider: { model: { contextTokens } },
    });
  expect(around(limit).map(isFull)).toEqual([false, true, true]);
});

test("a model is waited for if it asks for no more than the longest wait", async () => {
  const outcomeOf = (retryAfterMs) => {
    const busy = new ModelError("transient", "busy", { retryAfterMs });
    const attempt = vi.fn().mockRejectedValueOnce(busy).mockResolvedValue("answer");
    return withRetries(host, attempt).catch((it) => it.message);
  };
  const outcomes = await Promise.all(around(LIMITS.retryWaitMs).map(outcomeOf));
  expect(outcomes).toEqual(["answer", "busy", "busy"]);
});

test("a step gets its last attempt, and none after it", async () => {
  const outcomeOf = (needed) => {
    const attempt = async () => {
      if (--needed > 0) throw new ModelError("transient", "busy");
      return "answer";
    };
    return withRetries(host, attempt).catch((it) => it.message);
  };
  const outcomes = await Promise.all(around(LIMITS.attemptsPerStep).map(outcomeOf));
  expect(outcomes).toEqual(["answer", "busy", "busy"]);
});

test("a profile that is too long loses its sample, then its figures, and never a column", () => {
  const profileOf = (columnCount, sampleChars) => {
    const columns = list(columnCount, (n) => ({
      name: `c${n}`,
      type: "text",
      max: "z".repeat(99),
    }));
    const table = { name: "t", rows: 1, columns, notes: [], sample: [["a".repeat(sampleChars)]] };
    return describeFiles([{ kind: "tables", name: "data", tables: [table] }])[1];
  };
  const room = LIMITS.profileChars - profileOf(1, 0).length;
  expect(profileOf(1, room)).toHaveLength(LIMITS.profileChars);
  expect(profileOf(1, room + 1)).toContain('"max"');
  expect(profileOf(1, room + 1)).not.toContain('"sample"');

  const widest = profileOf(LIMITS.columnsPerFile, 0);
  expect(widest.length).toBeLessThan(LIMITS.profileChars);
  expect(widest.match(/"c\d+: text"/g)).toHaveLength(LIMITS.columnsPerFile);
});

test("a fetched page is kept up to the limit of its bytes", () => {
  const resultWith = (data) => ({
    type: "web_fetch_tool_result",
    content: { type: "web_fetch_result", url: "https://a.example", content: { source: { data } } },
  });
  const isKept = (bytes) => {
    const result = resultWith("a".repeat(bytes - JSON.stringify(resultWith("")).length));
    return webEventsOf(result).at(-1).native === result;
  };
  expect(around(LIMITS.webResultBytes).map(isKept)).toEqual([true, false, false]);
});

test("a turn keeps its first sources, and a repeated one takes no room", () => {
  const sources = (count) => list(count, (n) => ({ url: `https://a.example/${n}`, title: "" }));
  const add = (turn, count) =>
    reduceTurn(turn, { type: "sources", data: { sources: sources(count) } });
  for (const count of around(LIMITS.sourcesPerTurn)) {
    expect(add(add({}, 10), count).sources).toEqual(sources(LIMITS.sourcesPerTurn));
  }
});
