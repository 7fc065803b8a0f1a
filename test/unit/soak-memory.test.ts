import { expect, test } from "vitest";
import { Findings } from "../../scripts/soak/findings.ts";
import { auditMemory } from "../../scripts/soak/memory.ts";

function audit(sampleAt, length = 80) {
  const findings = new Findings();
  const samples = Array.from({ length }, (_, n) => ({ heap: 20, process: 320, ...sampleAt(n) }));
  auditMemory(samples, findings);
  return findings;
}

test.each([
  ["a process that grows around a level heap", (n) => ({ process: 320 + n }), /process grew/],
  ["a heap that grows inside a level process", (n) => ({ heap: 20 + n / 5 }), /heap grew/],
])("the soak fails on %s", (_, sampleAt, violation) => {
  expect(audit(sampleAt).violations).toEqual([expect.stringMatching(violation)]);
});

test.each([
  ["warming up", (n) => ({ process: Math.min(120 + 10 * n, 320) })],
  ["a busy spell", (n) => (n > 65 ? { heap: 40, process: 400 } : {})],
])("the soak does not take %s for a leak", (_, sampleAt) => {
  expect(audit(sampleAt).violations).toEqual([]);
});

test("a soak that is too short to judge memory says so", () => {
  expect(audit(() => ({}), 3).counts).toEqual({ "memory: samples, too few to judge": 3 });
});
