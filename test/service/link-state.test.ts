import { expect, test } from "vitest";
import { LIMITS } from "../../src/protocol/limits.ts";
import { apiOf, useService } from "../support/api.ts";
import { viewerOf, widgetOf } from "../support/links.ts";

const service = useService();
const owner = apiOf(service);

const newLink = async () => (await widgetOf(service, owner)).share();
const viewersOf = (link, length) => Array.from({ length }, () => viewerOf(service, link));

test("when 1,000 vote at once and a third change their minds, all get exact totals, which outlast a restart", async () => {
  const link = await newLink();
  const viewers = viewersOf(link, 1000);
  const sockets = await Promise.all(viewers.map((viewer) => viewer.listen()));

  await Promise.all(
    viewers.map(async (viewer, index) => {
      await viewer.vote(index % 2 ? "soup" : "salad");
      if (index % 3 === 0) await viewer.vote("pie");
    }),
  );

  const totals = { pie: 334, salad: 333, soup: 333 };
  await expect.poll(() => sockets.map((heard) => heard.totals)).toEqual(sockets.map(() => totals));
  expect(sockets[0].news.length).toBeLessThan(1000);
  await service.restart();
  expect(await viewers[3].tally()).toMatchObject({ totals, voters: 1000, mine: "pie" });
}, 120_000);

test("a viewer has their own keys and answer, and shares only the shared keys", async () => {
  const link = await newLink();
  const [ada, bob] = viewersOf(link, 2);
  const heard = await bob.listen();
  for (const scope of ["personal", "local", "shared"]) await ada.set("note", scope, scope);
  await ada.vote("soup");

  expect([await bob.get("note"), await bob.get("note", "local")]).toEqual([undefined, undefined]);
  expect(await bob.get("note", "shared")).toBe("shared");
  expect(await bob.tally()).toMatchObject({ totals: { soup: 1 }, mine: null });
  expect(await bob.call({ op: "entries", scope: "tally" })).toEqual({ entries: [] });
  await expect.poll(() => heard.totals).toEqual({ soup: 1 });
  expect(heard.news.flatMap(({ keys = [] }) => keys)).toEqual(["note"]);

  await bob.set("note", "bob's");
  await bob.set("lunch", "{}", "shared");
  await bob.call({ op: "delete", scope: "tally", key: "lunch" });
  expect(await ada.get("note")).toBe("personal");
  expect(await ada.tally()).toMatchObject({ totals: { soup: 1 }, mine: "soup" });
  expect((await ada.call({ op: "delete", scope: "tally", key: "lunch" })).tally.voters).toBe(0);
});

test("the owner's chat takes the same calls, and its answers do not count in a link", async () => {
  const { storage, share } = await widgetOf(service, owner);
  const vote = (value) => storage({ op: "set", scope: "tally", key: "lunch", value });
  await vote("soup");

  expect((await vote("pie")).tally).toMatchObject({ totals: { pie: 1 }, voters: 1, mine: "pie" });
  expect(await storage({ op: "entries", scope: "tally" })).toEqual({ entries: [["lunch", "pie"]] });
  expect((await vote({ not: "text" })).error.code).toBe("invalid_request");
  expect((await viewerOf(service, await share({ includeState: true })).tally()).voters).toBe(0);
});

test("included state is where each viewer starts, and where a reset leaves them", async () => {
  const { storage, share } = await widgetOf(service, owner);
  const store = (key, value) => storage({ op: "set", scope: "personal", key, value });
  await Promise.all([store("a", 1), store("b", 2)]);
  const link = await share({ includeState: true });
  await store("a", "later");
  const [ada, bob] = viewersOf(link, 2);
  const all = async ({ call }) =>
    Object.fromEntries((await call({ op: "entries", scope: "personal" })).entries);

  await ada.call({ op: "delete", scope: "personal", key: "a" });
  await Promise.all([ada.set("b", null), ada.set("c", 3), ada.vote("soup")]);
  expect([await all(ada), await all(bob)]).toEqual([
    { b: null, c: 3 },
    { a: 1, b: 2 },
  ]);

  await owner.send("DELETE", `/v1/shares/${link.id}/results`);
  expect([await all(ada), (await ada.tally()).voters]).toEqual([{ a: 1, b: 2 }, 0]);
  await owner.send("PATCH", `/v1/shares/${link.id}`, { includeState: false });
  expect(await all(bob)).toEqual({});
});

test("a frozen link keeps its results, which download with every cell as text", async () => {
  const link = await newLink();
  const [ada, bob] = viewersOf(link, 2);
  await ada.vote("=1+1");
  await ada.set("title", { a: "b" }, "shared");
  await ada.set("diary", "private");
  await owner.send("PATCH", `/v1/shares/${link.id}`, { frozen: true });

  expect((await bob.vote("pie")).error.code).toBe("forbidden");
  expect((await bob.set("title", "", "shared")).error.code).toBe("forbidden");
  expect(await bob.set("diary", "still mine")).toEqual({});
  expect(await (await owner.send("GET", `/v1/shares/${link.id}/results`)).text()).toBe(
    `type,name,value,count\ntally,lunch,'=1+1,1\nshared,title,"{""a"":""b""}",\n`,
  );
});

test("a viewer who reaches their limits takes nothing from another at the same address", async () => {
  const link = await newLink();
  const [greedy, other] = viewersOf(link, 2);
  const large = "x".repeat(LIMITS.viewerStorageBytes / 3);
  await Promise.all([greedy.set("a", large, "shared"), greedy.set("b", large)]);
  expect((await greedy.set("c", large, "shared")).error.code).toBe("too_large");

  const first = await greedy.listen();
  await Promise.all(Array.from({ length: LIMITS.viewerSockets }, greedy.listen));
  await expect.poll(() => first.farewell).toBe("replaced");

  expect(await other.set("c", large, "shared")).toEqual({});
});
