import * as fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { workbook } from "../../../scripts/workbook.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { SEEDED } from "../../support/property.ts";
import { read, readAll } from "../../support/reading.ts";

async function column(cells, options?) {
  const table = await read(["x;y", ...cells.map((cell) => `${cell};a`)].join("\n"), options);
  return { ...table.columns[0], values: table.values.map(([value]) => value), notes: table.notes };
}

describe("delimited text", () => {
  const head = "city:text,day:date,amount:number";
  const values = [
    ["Köln", "2026-03-14", 1234.5],
    ["Le Mans", "2026-04-02", -0.25],
  ];
  const clean = "city,day,amount\nKöln,2026-03-14,1234.50\nLe Mans,2026-04-02,-0.25\n";

  test.each([
    ["as it should be", clean],
    ["with a byte-order mark and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
    ["with mixed line endings", clean.replace("\n", "\r").replace("\n", "\r\n")],
    [
      "with spaces before its quotes",
      '"city", "day", "amount"\n "Köln", "2026-03-14" , "1,234.50"\n"Le Mans", 2026-04-02, "-0.25"',
    ],
    [
      "with its text as formulas",
      clean.replace("Köln", '="Köln"').replace("Le Mans", '"=""Le Mans"""'),
    ],
    ["with tabs", clean.replaceAll(",", "\t")],
    ["with decimal commas", "city;day;amount\nKöln;14.03.2026;1.234,50\nLe Mans;02.04.2026;-0,25"],
    [
      "as accountants show it",
      'city,day,amount\nKöln,3/14/2026,"$1,234.50"\nLe Mans,4/2/2026,($0.25)',
    ],
    ["with empty rows and columns", `\n${clean.replaceAll("\n", ",,\n,,,,\n\n")}`],
    [
      "under a title",
      `Sales; all shops,,\nExported,2026-05-01,\n\n${clean}`,
      /above the table: row 1.*1 more/,
    ],
    ["with its header twice", clean.replace("Le", "city,day,amount\nLe"), /header again: row 3/],
    ["in UTF-16 with its mark", Buffer.from(`\ufeff${clean}`, "utf16le")],
    [
      "with subtotals that add up",
      `${clean.replace("Le", "Köln Total,,1234.5\nLe")}Le Mans Total,,-0.25\nTotal sales,,1234.25`,
      /twice: row 3.*2 more/,
    ],
    [
      "above a total and a source",
      `${clean}Total,,1234.25\n\nSource: shops`,
      /twice: row 4.*below the table: row 6/,
    ],
  ])("a table %s is the same table", async (_, csv, notes = /^$/) => {
    expect(await read(csv)).toMatchObject({ head, values, notes: expect.stringMatching(notes) });
  });

  test("a row that is named like a total but does not add up is kept", async () => {
    const table = await read("film,takings\nAlien,105\nHeat,187\nTotal Recall,261");
    expect(table).toMatchObject({ rows: 3, notes: expect.stringMatching(/^Kept.*row 4/) });
  });

  test("blank and repeated headers get names of their own", async () => {
    const { columns } = await read(",a,a,a_2,\nv,w,x,y,z");
    expect(columns.map(({ name }) => name)).toEqual(["column_1", "a", "a_3", "a_2", "column_5"]);
  });

  test("a first row of data is kept, and years can be a header", async () => {
    expect((await read("Köln,12.5\nBonn,3")).rows).toBe(2);
    expect((await read("city,2025,2026\nBonn,3,4")).head).toBe("city:text,2025:number,2026:number");
    expect((await read("city,1,2\nBonn,3,4", { headerRow: 1 })).rows).toBe(1);
  });

  test.each([
    ["a,b\n1,2\n1,234,5\n6,7\n8,9", /Row 3 has 3 values/],
    ['a,b\n1,2\n"3,4\n5,6', /Row 3 has a quote/],
    [Buffer.from("a,b\n1,2", "utf16le"), /not UTF-8/],
  ])("a file whose values would shift or be lost is refused: %#", async (csv, message) => {
    await expect(read(csv)).rejects.toThrow(message);
  });

  test("any text survives, wherever the pieces of a long file are cut", async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab",;\n é😀') }).map((text) => `<${text}>`);
    const rows = fc.array(fc.tuple(cell, cell), { minLength: 1 });
    const property = fc.asyncProperty(rows, fc.nat(40), async (rows, shift) => {
      const all = [["a".repeat(256 * 1024 - 20 - shift), "b"], ...rows];
      const csv = Papa.unparse([["one", "two"], ...all], { newline: "\r\n" });
      expect((await read(csv)).values).toEqual(all);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 30 });
  });
});

describe("types", () => {
  test.each([["0073"], ["9007199254740993"], ["+4930123456"], ["12E345"]])(
    "%s stays exact text, however late it comes",
    async (code) => {
      const { type, values } = await column([...Array(300).fill("12"), code]);
      expect([type, values.at(-1)]).toEqual(["text", code]);
    },
  );

  test.each([
    ["03/04/2026", { dateOrder: "mdy" }, "2026-03-04", "13/04/2026", "2026-04-03"],
    ["1.234", { decimal: "point" }, 1.234, "2,5", 1234],
  ])(
    "%s is a question, until an answer or a value settles it",
    async (text, answer, answered, proof, proven) => {
      const [option] = Object.keys(answer);
      expect(await column([text])).toMatchObject({
        type: "text",
        values: [text],
        question: { option },
      });
      expect((await column([text], answer)).values).toEqual([answered]);
      expect((await column([text, proof], answer)).values[0]).toBe(proven);
    },
  );

  test("a word among numbers is a question, and a placeholder is a note", async () => {
    const cells = ["1", "2", "3", "4", "5", "n/a", "soon"];
    expect((await column(cells)).question.text).toContain("“soon” (row 8)");
    expect(await column(cells, { strays: "empty" })).toMatchObject({
      values: [1, 2, 3, 4, 5, null, null],
      notes: expect.stringContaining("“n/a” (row 7)"),
    });
    expect((await column(["NA", "DE"])).values).toEqual(["NA", "DE"]);
  });

  test("amounts in two currencies are not added up", async () => {
    expect(await column(["$5", "6 €"])).toMatchObject({
      type: "text",
      notes: expect.stringContaining("mixes"),
    });
  });

  test("times are kept as written, unless they have an offset", async () => {
    const { values } = await column([
      "1 Mar 2026 1:05 PM",
      "2026-03-01T00:30:00+01:00",
      "March 2, 2026",
    ]);
    expect(values).toEqual(["2026-03-01T13:05:00", "2026-02-28T23:30:00", "2026-03-02T00:00:00"]);
    expect((await column(["2026-02-30"])).type).toBe("text");
  });

  test("an amount is read back as any locale shows it", async () => {
    const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE", "pt-BR");
    const property = fc.asyncProperty(locales, fc.integer(), async (locale, cents) => {
      const shown = (cents / 100).toLocaleString(locale, { style: "currency", currency: "EUR" });
      expect((await column([shown])).values).toEqual([cents / 100]);
    });
    await fc.assert(property, SEEDED);
  });
});

describe("JSON", () => {
  test.each([
    '[{"id":9007199254740993,"at":{"x":1.5}},{"at":{"x":2},"id":"0073"}]',
    '{"count":2,"data":{"items":[{"id":9007199254740993,"at.x":1.5},{"id":"0073","at.x":2}]}}',
    '{"id":9007199254740993,"at":{"x":1.5}}\n{"id":"0073","at":{"x":2}}\n',
    '[["id","at.x"],[9007199254740993,1.5],["0073",2]]',
    '{"id":[9007199254740993,"0073"],"at.x":[1.5,2]}',
  ])("%s is one table, with its long numbers exact", async (json) => {
    expect(await readAll(json)).toMatchObject([
      {
        head: "id:text,at.x:number",
        values: [
          ["9007199254740993", 1.5],
          ["0073", 2],
        ],
      },
    ]);
  });

  test("a key that comes late is a column, and a list is text", async () => {
    const { values } = await read('[{"a":1},{"a":2,"__proto__":[{"b":1}]}]');
    expect(values).toEqual([
      [1, null],
      [2, '[{"b":1}]'],
    ]);
  });

  test.each(['[{"a":1},{"a":', '[{"a":1},]', '{"a":1}\n{"a":2}\n{"a"'])(
    "%s is refused",
    async (json) => {
      await expect(read(json)).rejects.toMatchObject({ code: "unreadable_file" });
    },
  );
});

describe("workbooks", () => {
  test("a date is the same day in both date systems", async () => {
    const dayIn = async (cell, options?) =>
      (await read(await workbook({ S: [["day"], [cell]] }, options))).values[0][0];
    expect(await dayIn([46082, '[$-407]d\\. mmm "of" yy'])).toBe("2026-03-01");
    expect(await dayIn([44620, 14], { date1904: true })).toBe("2026-03-01");
    expect(await dayIn([46082.75, 22])).toBe("2026-03-01T18:00:00");
    expect(await dayIn([1.5, "[h]:mm"])).toBe("36:00:00");
    expect(await dayIn([62.25 / 86_400, "mm:ss.00"])).toBe("00:01:02.250");
    expect(await dayIn([46082.75, "h:mm"])).toBe("2026-03-01T18:00:00");
    expect(await dayIn([-364, 14])).toBe("1898-12-31");
    expect(await dayIn([46082, '0 "days"'])).toBe(46082);
  });

  test("every sheet is read, with codes exact and amounts as they are shown", async () => {
    const tables = await readAll(
      await workbook({
        Cover: [["Quarterly report"]],
        "Sales 2026": [
          ["Sales"],
          [],
          ["", "code", "id", "price"],
          ["", [73, "0000"], ["9007199254740993"], ["19.989999999999998"]],
        ],
        Staff:
          '<row><c t="inlineStr"><is><t>name</t></is></c></row><row><c t="inlineStr"><is><r><t>A &amp;</t></r><r><t xml:space="preserve"> B</t></r><rPh><t>x</t></rPh></is></c></row>',
      }),
    );
    expect(tables).toMatchObject([
      {
        name: "sales_2026",
        values: [["0073", "9007199254740993", 19.99]],
        notes: expect.stringContaining("Cover"),
      },
      { name: "staff", values: [["A & B"]] },
    ]);
  });

  test.each([
    [LIMITS.unpackedBytes + 1, "too_large"],
    [100, "unreadable_file"],
  ])("a sheet that says it unpacks to %i bytes is refused as %s", async (size, code) => {
    const bytes = Buffer.from(await workbook({ S: "<row/>".repeat(50_000) }));
    // The first entry of the central directory is the sheet.
    bytes.writeUInt32LE(size, bytes.indexOf("PK\x01\x02") + 24);
    await expect(read(bytes)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(/Unpacked|damaged/),
    });
  });
});
