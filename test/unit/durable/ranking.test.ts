import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Ranking } from "../../../src/durable/ranking.ts";
import { SEEDED } from "../../support/property.ts";

test("after any votes and withdrawals, the top answers are those with the most votes", () => {
  const changes = fc.tuple(fc.constantFrom("add", "add", "remove"), fc.constantFrom(..."abcdef"));
  const property = fc.property(fc.array(changes, { size: "medium" }), (made) => {
    const ranking = new Ranking();
    const counts = new Map();
    for (const [change, answer] of made) {
      ranking[change](answer);
      counts.set(answer, Math.max(0, (counts.get(answer) ?? 0) + (change === "add" ? 1 : -1)));
    }
    const all = Array.from(counts, ([answer, votes]) => ({ answer, votes }))
      .filter(({ votes }) => votes > 0)
      .sort((a, b) => b.votes - a.votes || a.answer.localeCompare(b.answer));
    const votesOf = (standings) => standings.map(({ votes }) => votes);
    expect(ranking.top()).toEqual(all);
    expect(ranking.voters).toBe(votesOf(all).reduce((sum, votes) => sum + votes, 0));
    for (const count of [1, 2, 3, 4, 5]) {
      expect(votesOf(ranking.top(count))).toEqual(votesOf(all).slice(0, count));
    }
  });
  fc.assert(property, SEEDED);
});

test("a vote among many answers sorts only those that are shown", () => {
  const ranking = new Ranking();
  for (let n = 0; n < 10_000; n++) ranking.add(`a${n}`);
  const sort = vi.spyOn(Array.prototype, "sort");
  onTestFinished(() => sort.mockRestore());
  ranking.add("a9999");
  const [first] = ranking.top(10);
  expect(sort.mock.contexts.map(({ length }) => length)).toEqual([10]);
  expect(first).toEqual({ answer: "a9999", votes: 2 });
});
