import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { Director } from "../../scripts/scripted-model/director.ts";
import { UNPACED } from "../../scripts/scripted-model/perform.ts";
import { showWidget } from "../../scripts/scripted-model/reply.ts";
import { shareOf } from "../../src/durable/addresses.ts";
import { Audience } from "../../src/durable/share/audience.ts";
import { LinkQueries } from "../../src/durable/share/link-queries.ts";
import { newId } from "../../src/protocol/ids.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { production, send } from "./production.ts";
import { fetchFrom } from "./scripted-fetch.ts";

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
  vi.setSystemTime(Date.now());
  onTestFinished(() => vi.useRealTimers());
  const ask = crowd();
  for (let n = 0; n < LIMITS.linkQueriesPerWindow; n++) await ask(n);
  await expect(ask(-1)).rejects.toThrow("Too many calls");
  await expect(ask(0)).resolves.toEqual({ rows: [] });
});

test("a viewer runs only so many new queries in a window, and takes none from another", async () => {
  vi.setSystemTime(Date.now());
  onTestFinished(() => vi.useRealTimers());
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
  const model = new Director({ pace: UNPACED });
  vi.stubGlobal("fetch", fetchFrom(model));
  onTestFinished(() => vi.unstubAllGlobals());
  model.enqueue([showWidget("Poll", "<p>a</p>")]);
  const ada = await (await production.tenant()).user("ada");
  const json = async (method, path, body?) => (await send(method, path, ada, body)).json();
  const { id } = await json("POST", "/v1/conversations");
  const turn = await send("POST", `/v1/conversations/${id}/turns`, ada, { text: "Go" });
  const [, widget] = /"widget":"(.+?)"/.exec(await turn.text());
  const share = () => json("POST", "/v1/shares", { conversation: id, widget });

  const answers = await Promise.all(Array.from({ length: LIMITS.linksPerUser + 5 }, share));
  const refusals = answers.flatMap(({ error }) => error?.message ?? []);
  expect(refusals).toEqual(Array(5).fill("You have 3 links. Revoke one first."));
  const { shares } = await json("GET", "/v1/shares");
  expect(shares).toHaveLength(LIMITS.linksPerUser);
  await send("DELETE", `/v1/shares/${shares[0].id}`, ada);
  expect(await share()).toHaveProperty("url");
});

test("a tally shows only its commonest answers, and counts every voter", async () => {
  const id = newId();
  const share = shareOf(env, id);
  const terms = { includeState: false, frozen: false, expiresAt: null };
  const about = { id, type: "widget", title: "Poll", owner: { tenant: "acme", user: "ada" } };
  await share.publish({ ...about, ...terms }, { document: "<p>" });
  await runInDurableObject(share, (link) => {
    const vote = (viewer, value) =>
      link.call(viewer, { op: "set", scope: "tally", key: "q", value });
    const many = LIMITS.tallyAnswersShown * 3;
    for (let n = 0; n < many; n++) vote(`v${n}`, `a${n}`);
    const { totals, voters } = vote("ada", `a${many - 1}`).tally;
    expect(Object.keys(totals)).toHaveLength(LIMITS.tallyAnswersShown);
    expect([totals[`a${many - 1}`], voters]).toEqual([2, many + 1]);
  });
});
