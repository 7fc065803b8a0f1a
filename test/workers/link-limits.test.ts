import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { shareOf } from "../../src/durable/addresses.ts";
import { Audience } from "../../src/durable/share/audience.ts";
import { LinkQueries } from "../../src/durable/share/link-queries.ts";
import { newId } from "../../src/protocol/ids.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { stopClock } from "./clock.ts";
import { publish, vote } from "./links.ts";
import { json, production, send, withWidget } from "./production.ts";
import { useScriptedModel } from "./scripted-model.ts";

const model = useScriptedModel();

// At their real sizes, these take too long to fill.
Object.assign(LIMITS, { linkSockets: 20, linksPerUser: 3 });

test("a full link refuses new viewers, and keeps those that it has", () =>
  runInDurableObject(shareOf(env, newId()), (_, ctx) => {
    const audience = new Audience(ctx, () => ({}));
    const join = (viewer) => audience.admit(viewer, {}).accept();
    const open = () => ctx.getWebSockets().filter((it) => it.readyState === WebSocket.OPEN).length;
    for (let n = 0; n < LIMITS.viewerSockets; n++) join("ada");
    for (let n = LIMITS.viewerSockets; n < LIMITS.linkSockets; n++) join(`v${n}`);
    for (let n = 0; n < 100; n++) expect(() => join(`late${n}`)).toThrow("too many viewers");
    expect(open()).toBe(LIMITS.linkSockets);

    // One who takes the place of their own oldest socket needs no more room.
    join("ada");
    expect(open()).toBe(LIMITS.linkSockets);
  }));

/** Asks the nth different query as the nth viewer. Its dataset answers at once. */
function crowd(query = async () => ({ rows: [] })) {
  const DATASETS = { getByName: () => ({ query }) };
  const q = { table: "t", where: [{ column: "a", op: "eq", param: "n" }] };
  const queries = new LinkQueries({ DATASETS }, { owner: {}, queries: { q } });
  return (n, viewer = `v${n}`) => queries.answer(viewer, { name: "q", params: { n } });
}

test("only so many of a link's queries wait, and the rest are told to try again", async () => {
  const ask = crowd();
  const room = LIMITS.linkQueriesWaiting;
  const answers = await Promise.allSettled(Array.from({ length: room * 10 }, (_, n) => ask(n)));
  expect(answers.map(({ reason }) => reason?.code)).toEqual(
    answers.map((_, n) => (n < room ? undefined : "rate_limited")),
  );
  await expect(ask(room)).resolves.toEqual({ rows: [] });
});

test("a link runs only so many new queries in a window, and still gives known results", async () => {
  stopClock();
  const ask = crowd();
  for (let n = 0; n < LIMITS.linkQueriesPerWindow; n++) await ask(n);
  await expect(ask(-1)).rejects.toThrow("Too many calls");
  await expect(ask(0)).resolves.toEqual({ rows: [] });
});

test("a viewer runs only so many new queries in a window, and takes none from another", async () => {
  stopClock();
  const ask = crowd();
  const room = LIMITS.viewerQueriesPerWindow;
  for (let n = 0; n < room; n++) await ask(n, "ada");
  for (let n = room; n < room * 10; n++) await expect(ask(n, "ada")).rejects.toThrow("Too many");
  await expect(ask(room, "bob")).resolves.toEqual({ rows: [] });
});

test("a link keeps results up to their limit, and past it runs the oldest query again", async () => {
  const room = 8;
  const result = { rows: ["a".repeat(LIMITS.linkResultCacheChars / room - 100)] };
  const query = vi.fn(async () => result);
  const ask = crowd(query);
  for (let n = 0; n < room * 2; n++) await ask(n % room);
  expect(query).toHaveBeenCalledTimes(room);
  expect([await ask(room), await ask(0)]).toEqual([result, result]);
  expect(query).toHaveBeenCalledTimes(room + 2);

  result.rows = Array(room * 5).fill(result.rows[0]);
  expect([await ask(-1), await ask(-1)]).toEqual([result, result]);
  expect(query).toHaveBeenCalledTimes(room + 4);
});

test("a user's links stop at their limit, though more come at once, until one is revoked", async () => {
  const ada = await (await production.tenant()).user("ada");
  const { id, widget } = await withWidget(model, ada);
  const share = () => json("POST", "/v1/shares", ada, { conversation: id, widget });

  const answers = await Promise.all(Array.from({ length: LIMITS.linksPerUser + 5 }, share));
  const refusals = answers.flatMap(({ error }) => error?.message ?? []);
  expect(refusals).toEqual(Array(5).fill("You have 3 links. Revoke one first."));
  const { shares } = await json("GET", "/v1/shares", ada);
  expect(shares).toHaveLength(LIMITS.linksPerUser);
  await send("DELETE", `/v1/shares/${shares[0].id}`, ada);
  expect(await share()).toHaveProperty("url");
});

test("a tally shows only its commonest answers, and counts every voter", async () => {
  await (await publish()).inside((link) => {
    const many = LIMITS.tallyAnswersShown * 3;
    for (let n = 0; n < many; n++) link.call(`v${n}`, vote("q", `a${n}`));
    const { totals, voters } = link.call("ada", vote("q", `a${many - 1}`)).tally;
    expect(Object.keys(totals)).toHaveLength(LIMITS.tallyAnswersShown);
    expect([totals[`a${many - 1}`], voters]).toEqual([2, many + 1]);
  });
});
