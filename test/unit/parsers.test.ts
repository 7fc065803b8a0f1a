// Properties of the small parsers. The larger ones have theirs beside their other tests.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { workbook } from "../../scripts/workbook.ts";
import { ThinkTagFilter } from "../../src/agent/providers/openai/thoughts.ts";
import { queriesIn } from "../../src/agent/queries/markup.ts";
import { JsonMender } from "../../src/agent/streaming/json-mender.ts";
import { ToolError } from "../../src/agent/tool.ts";
import { applyEdits } from "../../src/agent/widgets/edits.ts";
import { readDate } from "../../src/durable/dataset/columns/dates.ts";
import { ingest } from "../../src/durable/dataset/ingest.ts";
import { toNumber } from "../../src/kit/numbers.ts";
import { isVitrineError } from "../../src/protocol/errors.ts";
import { mentionsIn } from "../../src/protocol/mentions.ts";
import { readWidgetUrl, signWidgetUrl } from "../../src/protocol/widget-url.ts";
import { isWidgetOrigin } from "../../src/widget-origin/hosts.ts";
import { cutAt, cuts, SEEDED } from "../support/property.ts";

const madeOf = (...bits) => fc.string({ unit: fc.constantFrom(...bits), maxLength: 25 });
const holds = (...input) => fc.assert(fc.asyncProperty(...input), SEEDED);

test("a string with raw line breaks and lone backslashes is mended alike, however it is cut", () =>
  holds(madeOf("\\", "\\\\", '\\"', "u", "00e9", "w", "\n", "\0"), cuts, async (inside, places) => {
    const json = `"${inside.replace(/\\.|"/gs, (match) => (match === '"' ? "" : match))} "`;
    const mender = new JsonMender();
    const mended = cutAt(json, places).map((piece) => mender.mend(piece));
    expect(mended.join("")).toBe(new JsonMender().mend(json));
    expect(JSON.parse(mended.join(""))).toBeTypeOf("string");
  }));

test("only a leading think element is taken for thought, however the text is cut", () =>
  holds(madeOf("<think>", "</think>", "<", "think", " ", "a"), cuts, async (content, places) => {
    const filter = new ThinkTagFilter();
    const pieces = [...cutAt(content, places).map((piece) => filter.push(piece)), filter.flush()];
    const [inline, prose] = ["inline", "prose"].map((kind) =>
      pieces.map((it) => it[kind]).join(""),
    );
    expect(inline).toBe(/^\s*<think>.*?(<\/think>|$)/s.exec(content)?.[0] ?? "");
    expect(inline + prose).toBe(content);
  }));

test("any markup gives its queries, or a reason that the model can act on", () => {
  const json = ["{", "}", '"q":', '"__proto__":', '{"table":"t"}', "null", ","];
  const tags = ['<script type="text/queries">', "</script>", "<v-table query=q ", ">", "<!--"];
  return holds(madeOf(...json, ...tags), async (code) => {
    const outcome = await Promise.try(queriesIn, code).catch((error) => error);
    if (!(outcome instanceof ToolError)) expect(outcome).toHaveProperty("declared");
  });
});

test("an edit applies just when its text occurs once, and otherwise says why not", () =>
  holds(madeOf("a", "b", "🍋"), fc.stringMatching(/^[ab]{1,4}$/), async (code, old) => {
    const edit = () => applyEdits(code, [{ old, new: "$&" }]);
    const places = [...code.matchAll(new RegExp(`(?=${old})`, "g"))];
    if (places.length === 1) expect(edit()).toBe(code.split(old).join("$&"));
    else expect(edit).toThrow(places.length > 1 ? "more than one place" : "does not occur");
  }));

test("every library that code names is found, whatever stands around it", () => {
  const url = "https://esm.sh/d3@7";
  const ways = fc.constantFrom(
    `<script src=${url}>`,
    `import "${url}"`,
    `import(\`${url}\`)`,
    `from'${url}'`,
  );
  const around = madeOf(...`<>"'()=/ \n`, "module", "from", "import", "//a");
  return holds(around, ways, around, async (before, way, after) => {
    const specifiers = mentionsIn(`${before}\n${way}${after}`).map(({ specifier }) => specifier);
    expect(specifiers).toContain(url);
  });
});

test("a host is a widget's only if one label stands for the wildcard", () =>
  holds(madeOf("a", "-", ".", "w.example", ".w.example"), async (start) => {
    const url = `https://${start}w.example/`;
    expect(isWidgetOrigin(url, "https://*.w.example")).toBe(/^[aw-]+\.$/.test(start));
  }));

test("a signed URL gives back its grant, and nothing once its path or query is changed", () => {
  const origin = "https://a.widgets.example";
  const grants = fc.record({
    document: fc.stringMatching(/^[a-z0-9]{1,8}\/[1-9]$/),
    ancestors: fc.array(fc.webUrl(), { maxLength: 3 }),
    cdn: fc.boolean(),
    expires: fc.nat(),
  });
  return holds(grants, fc.nat(), fc.constantFrom(..."a1&=%/"), async (grant, place, char) => {
    const url = signWidgetUrl(origin, grant, "secret");
    const at = origin.length + 1 + (place % (url.length - origin.length));
    expect(readWidgetUrl(url, "secret")).toEqual(grant);
    expect(readWidgetUrl(url.slice(0, at) + char + url.slice(at), "secret")).toBeUndefined();
  });
});

test("a day is read back as British, American and German writers put it", () => {
  const days = fc.integer({ min: -20_000, max: 40_000 }).map((day) => new Date(day * 86_400_000));
  const writers = fc.constantFrom(["en-GB", "dmy"], ["en-US", "mdy"], ["de-DE", "dmy"]);
  const months = fc.constantFrom("numeric", "2-digit", "short", "long");
  return holds(days, writers, months, async (date, [locale, order], month) => {
    fc.pre(locale !== "de-DE" || month === "numeric");
    const style = { year: "numeric", month, day: "numeric", timeZone: "UTC" };
    const written = date.toLocaleDateString(locale, style);
    expect(readDate(written, order), written).toBe(date.toISOString().slice(0, 10));
  });
});

test("a chart reads back any amount of dollars", () =>
  holds(fc.integer(), async (cents) => {
    const shown = (cents / 100).toLocaleString("en-US", { style: "currency", currency: "USD" });
    expect(toNumber(shown)).toBe(cents / 100);
  }));

const CELLS = ["a", "1", "0.5", "1,5", "1e999", "-", "$", "2026-03-01", "9999-12-31T23:59-01", "é"];
const SHEET = [
  ...["<row>", '<row r="0">', '<row r="99999999">', "</row>", "<c>", "</c>", "<v>", "</v>", "&#0;"],
  ...['<c r="ZZZ1">', '<c r="!">', '<c t="s">', '<c t="b">', '<c t="d">', '<c s="1">', "<is><t>"],
];
const FORMATS = [
  ..."0#?,.%/;@*_-$ ",
  "E+",
  "yy",
  "m",
  "d",
  "h",
  "s",
  "[h]",
  "[&lt;1]",
  "[Red]",
  "\\",
];
const formatted = ([pattern, ...values]) =>
  workbook({ S: [["a"], ...[...values, Number.MAX_VALUE].map((value) => [[value, pattern]])] });
const damaged = async ([place, byte]) => {
  const bytes = await workbook({
    S: [
      ["a", "b"],
      [1, [2, 14]],
    ],
  });
  return bytes.with(place % bytes.length, byte);
};

test.each([
  ["delimited text", madeOf(...CELLS, ",", ";", "\t", "\n", "\n", "\r", '"', " "), String],
  ["JSON", fc.array(fc.jsonValue({ maxDepth: 3 })), JSON.stringify],
  ["broken JSON", madeOf(...'[]{}:,"\n1', '"a"', '{"a":1}', "null"), (text) => `[${text}`],
  ["a sheet's XML", madeOf(...CELLS, ...SHEET), (rows) => workbook({ S: rows })],
  ["a number in any format", fc.tuple(madeOf(...FORMATS), fc.double(), fc.integer()), formatted],
  ["a damaged workbook", fc.tuple(fc.nat(), fc.nat(255)), damaged],
])("%s is read into whole rows, or is refused with a reason", (_, contents, write) => {
  const property = fc.asyncProperty(contents, async (made) => {
    const file = new File([await write(made)], "data");
    const writerFor = ({ columns }) => ({
      add(values) {
        expect(values).toHaveLength(columns.length);
        for (const value of values) expect([undefined, NaN, Infinity]).not.toContainEqual(value);
      },
      finish() {},
    });
    await ingest({ file, revision: "", options: {}, others: [] }, writerFor).catch((error) => {
      if (!isVitrineError(error)) throw error;
    });
  });
  return fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 5 });
});
