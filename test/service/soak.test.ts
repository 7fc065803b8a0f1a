import { expect, test } from "vitest";
import { soak } from "../../scripts/soak/run.ts";

test("under faults and kills, nothing is lost, doubled, stuck or overspent", {
  timeout: 240_000,
}, async () => {
  const plan = { seed: "short", seconds: 10, tenants: 3, conversations: 12, kills: 2 };
  const { counts, violations } = await soak(plan);

  expect(violations).toEqual([]);
  expect(counts["server: killed"]).toBe(plan.kills);
  expect(counts["turns: done"]).toBeGreaterThan(plan.conversations);
});
