import { describe, expect, test } from "vitest";
import { workbook } from "../../../scripts/workbook.ts";
import { read } from "../../support/reading.ts";

const lines = (...rows) => rows.join("\n");
const firsts = ({ values }) => values.map(([first]) => first);

describe("a header of two rows", () => {
  const body = "North,Oslo,1,2,3,4\nSouth,Rome,5,6,7,8";

  test.each([
    "region,city,2025,,2026,\n,,in,out,in,out",
    "Sales,,,,,\n,,2025,,2026,\nregion,city,in,out,in,out",
    "region,city,2025,2025,2026,2026\nregion,city,in,out,in,out",
  ])("gives each column its group's name: %j", async (header) => {
    const { columns, rows } = await read(lines(header, body, header.replace(/^Sales.*\n/, "")));
    const names = ["region", "city", "2025 in", "2025 out", "2026 in", "2026 out"];
    expect([columns.map(({ name }) => name), rows]).toEqual([names, 2]);
  });

  test("may give each column's unit", async () => {
    const { head } = await read("at,heat,sales\n,°C,(millions)\n1,20,5\n2,21,6");
    expect(head).toBe("at:number,heat °C:number,sales (millions):number");
  });

  test.each([
    ["Exported,2026-05-01,\n,a,b\nx,1,2\ny,3,4", "column_1,a,b", 2],
    ["name,a,b\nw,soon,soon\nx,1,2", "name,a,b", 2],
    ["name,a,b\n,n/a,n/a\nx,1,2", "name,a,b", 2],
  ])("is not made of a title or a row of data: %j", async (csv, names, count) => {
    const { columns, rows } = await read(csv);
    expect([columns.map(({ name }) => name).join(), rows]).toEqual([names, count]);
  });
});

test.each([
  ["a company called Total", "name,stations,revenue\nShell,40,100\nBP,30,90\nTotal,25,70"],
  ["it, with one figure a sum", "name,x,y\nShell,10,100\nBP,15,90\nTotal,25,70\nEni,3,4"],
  ["it, with the figure above", "name,rating\nShell,4\nTotal,4\nEni,3"],
  ["it, with no figures", "name,seat\nShell,UK\nTotal,FR"],
  ["a film that repeats a figure", "film,price\nAlien,14.99\nTotal Recall,14.99\nHeat,3"],
  ["a dish that adds up by chance", "dish,n\nRice,5\nTea,7\nDim Sum,12\nSoup,2"],
  ["a total loss", "claim,loss,paid\n1,Partial,100\n2,Partial,200\n3,Total,300"],
  ["blank names that add up by chance", "coupon,n\nA,1\nB,1\n,2\nC,1\nD,2\n,3\nE,1"],
  ["round amounts with no name", "payer,paid\nAl,100\nBo,200\n,300\nCy,50"],
  ["last rows named like remarks", "item,price\nPen,1\nSource code,\nPrinted mug,\n#ink,"],
  ["a first row of words with no name", "name,q1,q2\n,absent,late\nBo,1,2\nCy,3,4"],
  ["a first row of words, below a blank corner", ",a,b\nx,low,low\ny,1,2\nz,3,4"],
  ["a first row of amounts like years", ",x,y\nA,2000,2000\nB,1500,2500\nC,3,4"],
])("a clean table keeps every row: %s", async (_, csv) => {
  expect((await read(csv)).rows).toBe(csv.split("\n").length - 1);
});

describe("totals", () => {
  test("are left out of accounts, where a heading names each group", async () => {
    const csv = "line,sum\nIncome,\nSales,50\nTotal Income,50\nCosts,\nRent,9\nTotal for Costs,9";
    expect(firsts(await read(csv))).toEqual(["Income", "Sales", "Costs", "Rent"]);
  });

  test.each([
    ["as amounts", 'a,"$1,000.50"\nb,($0.25)\nSubtotal,"$1,000.25"\nc,$5.00'],
    ["of rounded amounts", "a,$100.33\nb,$200.33\nSubtotal,$300.67\nc,$5.00"],
    ["with no label", "a,10\nb,20\nc,5\n,35"],
    ["as round amounts", "a,1000\nb,2000\nTotal sales,3000\nc,5"],
    ["before the last row was added", "a,100\nb,200\nc,5\nTotal,300"],
    ["as an average", "a,10\nb,20\nc,5\nGrand Total,12.5"],
    ["of totals", "a,1\nA Total,1\nb,2\nB Total,2\nSubtotal,3\nc,4\nC Total,4\nAll Total,7"],
  ])("are left out when written %s", async (_, body) => {
    const table = await read(lines("name,amount", body));
    expect([firsts(table), table.notes]).toEqual([["a", "b", "c"], expect.stringMatching(/^Left/)]);
  });

  test.each([
    "n;x;y\na;1.000 €;10%\nb;987 €;20%\nZwischensumme;1.987 €;15%\nc;5,50 €;1%",
    "n,item,x,y\na,p,1,10%\nb,q,2,20%\nb,Subtotal,3,15%\nc,r,5,1%",
    "n,p,q,r,x,y\na,,,,1,10%\nb,,,,2,20%\nc,,,,3,30%\n,,,Total,6,20%",
  ])("are left out beside an average: %j", async (csv) => {
    expect(firsts(await read(csv))).toEqual(["a", "b", "c"]);
  });

  describe("that might be chance", () => {
    const csv = "name,n\na,5\n,5\nb,110\nc,125\n,235\nd,1\n,1";

    test("are kept and asked about, and do not hide those after them", async () => {
      const table = await read(csv);
      expect(firsts(table)).toEqual(["a", null, "b", "c", "d"]);
      expect(table.question).toMatchObject({
        option: "totals",
        text: expect.stringMatching(/^Kept.*row 3/),
      });
      expect(table).toMatchObject({
        notes: expect.stringMatching(/^Left.*row 6/),
        totalsLeftOut: 2,
      });
    });

    test.each([
      ["likely", 4],
      ["certain", 5],
      ["none", 7],
    ])("follow the answer %s, which a replacement keeps", async (totals, rows) => {
      const answered = await read(csv, { totals });
      expect([answered.rows, answered.question]).toEqual([rows, undefined]);
      expect((await read(csv, {}, answered)).rows).toBe(rows);
    });

    test("include a subtotal that no longer adds up, but not a film", async () => {
      const stale = "name,n\na,5\nb,6\nSubtotal,19\nTotal Recall,7\nc,1";
      expect((await read(stale)).question.text).toMatch(/row 4 [^)]*\)\.$/);
      expect(firsts(await read(stale, { totals: "likely" }))).toEqual([
        "a",
        "b",
        "Total Recall",
        "c",
      ]);
    });
  });

  test("can all be brought back, a last one included", async () => {
    const csv = "name,n\na,100\nb,200\nSubtotal,300\nc,5\nGrand total,9";
    expect([(await read(csv)).rows, (await read(csv, { totals: "none" })).rows]).toEqual([3, 5]);
  });

  test("of a first group of one row are left out", async () => {
    expect(firsts(await read("g,item,n\nA,x,5\nA,Total,5\nB,y,1"))).toEqual(["A", "B"]);
  });

  test("a last row of figures that has no name and does not add up is pointed out", async () => {
    const table = await read("name,x,y\na,1,10\nb,2,20\n,3,15");
    expect([table.rows, table.notes]).toEqual([3, expect.stringMatching(/^Kept.*row 4/)]);
  });

  test("a product is kept though its name and one figure are like a total's", async () => {
    const csv = "item,units,price\nSoap,1,2.5\nComb,1,4\nPaste Total,2,3.2\nSoap,1,2.5";
    expect((await read(csv)).rows).toBe(4);
  });
});

describe("a label that stands for several rows", () => {
  test("is repeated where cells are merged, and a merged figure counts once", async () => {
    const rows = [
      ["order", "team", "item", "fee"],
      [17, "Red", "a", 50],
      ["", "", "b"],
      [],
      [18, "Blue", "c", 5],
      [19, "", "d", 1],
    ];
    const merged = ["A2:A4", "B2:B4", "D2:D3"];
    expect(await read(await workbook({ S: rows }, { merged }))).toMatchObject({
      values: [
        [17, "Red", "a", 50],
        [17, "Red", "b", null],
        [18, "Blue", "c", 5],
        [19, null, "d", 1],
      ],
      notes: expect.stringContaining("counts once"),
    });
  });

  test("may be a year, but a fee of 2000 is none", async () => {
    const rows = [
      ["team", "Year", "fee", "item"],
      ["Red", 2026, 2000, "a"],
      ["", "", "", "b"],
    ];
    const { values } = await read(
      await workbook({ S: rows }, { merged: ["A2:A3", "B2:B3", "C2:C3"] }),
    );
    expect(values[1]).toEqual(["Red", 2026, null, "b"]);
  });

  test("is repeated in each of thousands of merges", async () => {
    const names = Array.from({ length: 3000 }, (_, group) => `g${group}`);
    const rows = names.flatMap((name) => [
      [name, 1],
      ["", 2],
    ]);
    const merged = names.map((_, group) => `A${2 * group + 2}:A${2 * group + 3}`).reverse();
    const table = await read(await workbook({ S: [["name", "n"], ...rows] }, { merged }));
    expect(firsts(table)).toEqual(names.flatMap((name) => [name, name]));
  });

  test("is a question where the cells are only blank, and a replacement keeps the answer", async () => {
    const csv = "region,city,n,remark\nNorth,Oslo,1,new\n,Bergen,2,\nSouth,Rome,3,\n,Bari,4,";
    const asked = await read(csv);
    expect(firsts(asked)).toEqual(["North", null, "South", null]);
    expect(asked.columns.flatMap(({ question }) => question?.option ?? [])).toEqual(["blanks"]);
    expect((await read(csv, { blanks: "empty" })).columns[0].question).toBeUndefined();

    const answered = await read(csv, { blanks: "above" });
    expect(answered.values[1]).toEqual(["North", "Bergen", 2, null]);
    expect(firsts(await read(csv, {}, answered))).toEqual(["North", "North", "South", "South"]);
  });
});

describe("a workbook and its CSV", () => {
  test("give the same percentages, amounts and codes", async () => {
    const rows = [
      ["share", "rate", "price", "account"],
      [
        [0.07, "0.0%"],
        [0.5, 9],
        [1234.5, "#,##0.00\\ [$€-407]"],
        [1_234_567, "000\\-00\\-0000"],
      ],
    ];
    const csv = await read('share,rate,price,account\n7.0%,50%,"1,234.50 €",001-23-4567');
    const sheet = await read(await workbook({ S: rows }), {}, csv);
    expect(sheet.values).toEqual([[7, 50, 1234.5, "001-23-4567"]]);
    expect(sheet.values).toEqual(csv.values);
    expect(sheet.columns.map(({ unit }) => unit)).toEqual(["%", "%", "€", undefined]);
  });

  test("a percentage among other numbers is a fraction", async () => {
    const table = await read("rate,of\n7%,a\n0.05,b");
    expect([firsts(table), table.columns[0].unit]).toEqual([[0.07, 0.05], undefined]);
    expect(table.notes).toContain("mixes percentages");
  });

  test.each([
    ["7%", "0.07", /is number, and was number in %/],
    ["$7", "7 €", /is number in €, and was number in \$/],
  ])("%s cannot be replaced by %s", async (old, now, message) => {
    await expect(read(`x,y\n${now},a`, {}, await read(`x,y\n${old},a`))).rejects.toThrow(message);
  });
});

test("a shared formula's result shows that the sheet was calculated", async () => {
  const row = (formula, result) => `<row><c>${formula}<v>${result}</v></c></row>`;
  const S = row('<f t="shared" si="0">B1</f>', 0) + row('<f t="shared" si="0"/>', 3);
  expect(firsts(await read(await workbook({ S }, { uncalculated: true })))).toEqual([0, 3]);
});

test.each([
  { uncalculated: true, saved: [0, 0], values: [null, null], notes: /without a result/ },
  { uncalculated: true, saved: [0, 0.5], values: [0, 0.5], notes: /^$/ },
  { uncalculated: false, saved: [0, 0], values: [0, 0], notes: /every formula is 0/ },
])("formulas saved as $saved give $values", async ({ uncalculated, saved, values, notes }) => {
  const rows = [["result", "n"], ...saved.map((result) => [[result, 0, "B2*2"], 0])];
  const table = await read(await workbook({ S: rows }, { uncalculated }));
  expect([firsts(table), table.notes]).toEqual([values, expect.stringMatching(notes)]);
});
