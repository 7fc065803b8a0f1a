import { createExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { linkPolicyKey } from "../../src/durable/share/published.ts";
import { ViewerState } from "../../src/durable/share/viewer-state.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import app from "../../src/worker/index.ts";
import { SEEDED } from "../support/property.ts";
import { stopClock } from "./clock.ts";
import { publish, vote } from "./links.ts";

test("a link's page is served with no object at hand", async () => {
  const { id } = await publish();
  await env.WIDGETS.put(linkPolicyKey("acme"), '{"open":true}');
  const bindings = Object.entries(env).filter(
    ([name, it]) => name === "WIDGETS" || typeof it === "string",
  );
  const request = new Request(`http://localhost/s/${id}`);
  const page = await app.fetch(request, Object.fromEntries(bindings), createExecutionContext());
  expect(await page.text()).toContain("<title>Poll</title>");
});

test("a viewer who calls too often is refused, and another is not", async () => {
  stopClock();
  await (await publish()).inside((share) => {
    for (let n = 0; n < LIMITS.viewerCallsPerWindow; n++) share.call("ada", vote("q", "a"));
    expect(() => share.call("ada", vote("q", "a"))).toThrow("Too many calls");
    expect(share.call("bob", vote("q", "a")).tally.voters).toBe(2);
  });
});

test("a viewer can answer only so many questions, and can still change an answer", async () => {
  await (await publish()).inside((share) => {
    for (let n = 0; n < LIMITS.tallyQuestionsPerVoter; n++) share.call("ada", vote(`q${n}`, "a"));
    expect(() => share.call("ada", vote("more", "a"))).toThrow("One person may answer");
    expect(share.call("ada", vote("q0", "b")).tally.totals).toEqual({ b: 1 });
  });
});

test("after any calls, totals and keys are those of a plain model, also when counted afresh", async () => {
  const call = fc.record({
    viewer: fc.constantFrom("ada", "bob", "cy"),
    op: fc.constantFrom("set", "delete"),
    scope: fc.constantFrom("tally", "personal", "shared"),
    key: fc.constantFrom("seeded", "other"),
    value: fc.constantFrom("yes", "", "__proto__", "雪"),
  });
  const seed = ["personal", "shared"].map((scope) => ({
    scope,
    key: "seeded",
    bytes: 7,
    json: "1",
  }));

  await (await publish()).inside((_, { storage }) => {
    const check = (calls) => {
      const state = new ViewerState(storage);
      state.reset();
      state.storage.setSeed(seed);
      const model = new Map();
      const placeOf = ({ viewer, scope, key }) => `${scope} ${key} ${scope === "shared" || viewer}`;
      for (const { viewer, ...made } of calls) {
        state.call(viewer, made);
        model.set(placeOf({ viewer, ...made }), made.op === "set" ? made.value : undefined);
      }
      for (const reader of [state, new ViewerState(storage)]) {
        for (const { viewer, scope, key } of calls) {
          const { value, tally } = reader.call(viewer, { op: "get", scope, key });
          expect(value).toBe(model.get(placeOf({ viewer, scope, key })));
          if (!tally) continue;
          const totals = new Map();
          for (const [place, answer] of model) {
            if (!place.startsWith(`tally ${key}`) || answer === undefined) continue;
            totals.set(answer, (totals.get(answer) ?? 0) + 1);
          }
          expect(new Map(Object.entries(tally.totals))).toEqual(totals);
        }
      }
    };
    fc.assert(fc.property(fc.array(call, { maxLength: 30 }), check), { ...SEEDED, numRuns: 60 });
  });
});
