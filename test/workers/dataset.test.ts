import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../support/property.ts";
import { uploadOf, withDataset } from "./datasets.ts";

const ORDERS = `at,Shop name,units,price,paid
2026-03-01 09:30,North,2,0.10,true
2026-03-02 23:59,O'Hare,1,0.20,false
2026-04-05 00:00,,3,,true`;

const SUM = { measures: [{ op: "sum", column: "units" }] };

test("each filter keeps the rows that it names, and a period stands for all of its times", () =>
  withDataset(ORDERS, ({ rows }) => {
    const units = (filter) => rows({ columns: ["units"], where: [filter] }).flat();
    expect(units({ column: "at", op: "lte", value: "2026-03-02" })).toEqual([2, 1]);
    expect(units({ column: "at", value: "2026-04" })).toEqual([3]);
    expect(units({ column: "at", bucket: "quarter", op: "in", value: ["2026-Q1"] })).toEqual([
      2, 1,
    ]);
    expect(units({ column: "Shop name", op: "ne", value: "North" })).toEqual([1, 3]);
    expect(units({ column: "Shop name", op: "notIn", value: ["North"] })).toEqual([1, 3]);
    expect(units({ column: "Shop name", op: "contains", value: "o'h" })).toEqual([1]);
    expect(units({ column: "units", op: "in", value: ["1", 3] })).toEqual([1, 3]);
    expect(units({ column: "price", op: "empty" })).toEqual([3]);
    expect(units({ column: "paid", value: false })).toEqual([1]);
  }));

test("a percentage cannot be taken for a fraction, and the refusal says what to write", () =>
  withDataset("price,off\n200,7%\n100,50%", ({ rows }) => {
    const sum = (expression) => rows({ measures: [{ op: "sum", expression }] })[0][0];
    for (const mistake of ["price * (1 - off)", 'price / ("off" + 1)'])
      expect(() => sum(mistake)).toThrow('write "off" / 100');
    expect(sum("price * (1 - off / 100)")).toBe(236);
    expect(sum("price * (100 - off) / 100")).toBe(236);
  }));

test("times fall into their buckets, each measure is worked out, and a limit follows the order", () =>
  withDataset(ORDERS, ({ rows, dataset }) => {
    const buckets = (bucket) => rows({ groupBy: [{ column: "at", bucket }] }).flat();
    expect(buckets("week")).toEqual(["2026-02-23", "2026-03-02", "2026-03-30"]);
    expect(buckets("weekday")).toEqual([1, 7]);
    expect(buckets("hour")[0]).toBe("2026-03-01T09:00");
    const measures = [
      { op: "sum", column: "price" },
      { op: "avg", expression: "units / 4" },
      { op: "ratio", expression: 'units * "price"', per: "units" },
      { op: "countDistinct", column: "Shop name" },
      { op: "max", column: "paid" },
    ];
    expect(rows({ measures })).toEqual([[0.3, 0.5, 0.4 / 6, 2, true]]);
    const top = {
      table: "t",
      groupBy: ["paid"],
      ...SUM,
      orderBy: [{ column: "sum_units", direction: "desc" }],
      limit: 1,
    };
    expect(dataset.query(top)).toMatchObject({
      rows: [{ paid: true, sum_units: 5 }],
      truncated: true,
    });
  }));

test("a parameter is bound, and drops its filter when it is absent", () =>
  withDataset(ORDERS, ({ rows, dataset }) => {
    const query = { ...SUM, where: [{ column: "Shop name", op: "eq", param: "constructor" }] };
    const sumFor = (params) => rows(query, { params })[0][0];
    expect(
      ["O'Hare", "' OR 1=1 --", null, ""].map((shop) => sumFor({ constructor: shop })),
    ).toEqual([1, 0, 6, 6]);
    expect(sumFor({})).toBe(6);
    expect(dataset.check({ table: "t", ...query }).params).toEqual(["constructor"]);
  }));

test("whatever is given as arithmetic either runs or is refused with a reason", () =>
  withDataset(ORDERS, ({ rows }) => {
    const pieces = [
      "units",
      "'at'",
      "c0",
      "1e999",
      "0",
      "2.5",
      "-",
      "+",
      "*",
      "/",
      "(",
      ")",
      ";",
      "--",
      " ",
      "sum",
    ];
    const property = fc.property(
      fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 }),
      (expression) => {
        try {
          expect(rows({ measures: [{ op: "sum", expression }] })).toEqual([[expect.any(Number)]]);
        } catch (error) {
          expect(error.code).toBe("invalid_request");
        }
      },
    );
    fc.assert(property, SEEDED);
  }));

test("a sum of money is exact", async () => {
  const cents = await fc.sample(fc.integer(), { ...SEEDED, numRuns: 5000 });
  await withDataset(
    `amount\n${cents.map((one) => (one / 100).toFixed(2)).join("\n")}`,
    ({ rows }) => {
      const exact = cents.reduce((sum, one) => sum + one) / 100;
      expect(rows({ measures: [{ op: "sum", column: "amount" }] })).toEqual([[exact]]);
    },
  );
});

test("a table may be wider than SQLite's", () => {
  const row = (cell) => Array.from({ length: 250 }, (_, at) => cell(at)).join();
  return withDataset(
    `${row((at) => `q${at}`)}\n${row((at) => at)}\n${row(() => 1)}`,
    ({ rows }) => {
      const measures = ["q98", "q99", "q249"].map((column) => ({ op: "sum", column }));
      expect(rows({ measures, where: [{ column: "q200", op: "gt", value: 0 }] })).toEqual([
        [99, 100, 250],
      ]);
    },
  );
});

test("a pinned table outlives its file and its conversation, and all goes with the last pin", () =>
  withDataset("units\n1", async ({ dataset, file, rows, tables, blobs, storage }) => {
    await dataset.pin("link", ["t"]);
    await dataset.replace(file.id, uploadOf("units\n2"), {});
    expect([rows(SUM), rows(SUM, { pin: "link" })]).toEqual([[[2]], [[1]]]);
    expect(() => rows(SUM, { pin: "other" })).toThrow("no table");

    await dataset.release();
    expect([rows(SUM, { pin: "link" }), tables(), await blobs()]).toEqual([[[1]], 1, 0]);
    await dataset.unpin("link");
    expect([tables(), [...storage.kv.list()], await storage.getAlarm()]).toEqual([0, [], null]);
  }));

test("an upload that breaks off, or whose conversation is deleted, leaves nothing", () =>
  withDataset(ORDERS, async ({ dataset, tables, blobs }) => {
    const { body, contentType } = uploadOf(ORDERS);
    const half = new Response((await new Response(body).text()).slice(0, -60)).body;
    await expect(dataset.add({ body: half, contentType }, {})).rejects.toThrow("broke off");
    expect([dataset.list().length, tables(), await blobs()]).toEqual([1, 1, 1]);

    const adding = dataset
      .add(uploadOf(`n\n${`${"a".repeat(100_000)}\n`.repeat(40)}`), {})
      .catch(({ code }) => code);
    while (tables() < 2) await scheduler.wait(0);
    await dataset.release();
    expect([await adding, tables(), await blobs()]).toEqual(["not_found", 0, 0]);
  }));

test("the alarm clears away what a restart left half written", async () => {
  const { stub, blobs } = await withDataset(ORDERS, async ({ storage, conversation }) => {
    storage.sql.exec(
      "INSERT INTO tables (id, revision, name) VALUES (9, 'cut', 'u'); CREATE TABLE rows_9 (c0)",
    );
    await env.FILES.put(`${conversation}/cut`, "half");
    await storage.setAlarm(Date.now() + 60_000);
  });
  await runDurableObjectAlarm(stub);
  expect(await blobs()).toBe(1);
  const names = await runInDurableObject(stub, (_, { storage }) =>
    storage.sql.exec("SELECT name FROM sqlite_master WHERE name LIKE 'rows%'").toArray(),
  );
  expect(names).toEqual([{ name: "rows_1" }]);
});
