import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withFences } from "../../../src/agent/providers/fence/provider.ts";
import { withoutTools } from "../../../src/agent/providers/fence/request.ts";
import { cutAt, cuts, SEEDED } from "../../support/property.ts";

const TOOLS = [{ name: "read_widget", description: "Reads.", inputSchema: {} }];
const fence = (json, name = "show-widget") => `\`\`\`${name}\n${json}\n\`\`\``;
const WIDGET = '{"title":"A","widget_code":"<p>a</p>"}';
const shown = (json = WIDGET) => ({ name: "show_widget", json });

/** What the adapter makes of a reply in these chunks: prose as strings, and calls as objects. */
async function read(chunks, reason = "done") {
  const model = {
    async *stream() {
      for (const text of chunks) yield { type: "text_delta", text };
      yield { type: "stop", reason };
    },
  };
  const pieces = [];
  let written = "";
  let stop: string;
  for await (const event of withFences(model).stream({ tools: TOOLS, transcript: [] })) {
    if (event.type === "text_delta") {
      pieces.push((typeof pieces.at(-1) === "string" ? pieces.pop() : "") + event.text);
      written += event.text;
    }
    if (event.type === "call_start") pieces.push({ name: event.name, json: "" });
    if (event.type === "call_delta") pieces.at(-1).json += event.json;
    if (event.type === "native") written += event.native.fence;
    if (event.type === "stop") stop = event.reason;
  }
  return { pieces, written, stop };
}

const tricky = (...bits) => fc.string({ unit: fc.constantFrom(...bits), maxLength: 25 });

test("any prose and any code come out exactly, however the text is cut", async () => {
  const prose = tricky("a", " ", "\n", "`b`", "```js\nx\n```\n", "{", '"', "雪").map(
    (s) => `.${s}.`,
  );
  const code = tricky("```", "\n```\n", "```show-widget\n{", '"', "\\", "}", '"}\n', "<p>", "🍋");
  await fc.assert(
    fc.asyncProperty(prose, code, prose, cuts, async (before, widget_code, after, places) => {
      const json = JSON.stringify({ title: "A", widget_code }, null, places.length % 3);
      const text = `${before}\n${fence(json)}\n${after}`;
      expect(await read(cutAt(text, places))).toEqual({
        pieces: [`${before}\n`, shown(json), `\n${after}`],
        written: text,
        stop: "done",
      });
    }),
    SEEDED,
  );
});

test("where the chunks are cut never changes what is read, even from nonsense", async () => {
  const text = tricky(
    ...'`~\n {}"\\a',
    "```",
    "~~~",
    "show-widget",
    "show",
    "json",
    "```show-widget{}",
    ">",
    "\n> ",
    "\n> ```show-widget\n",
  );
  await fc.assert(
    fc.asyncProperty(text, async (whole) => {
      expect(await read([...whole])).toEqual(await read([whole]));
    }),
    { ...SEEDED, examples: [["```show-widget\n{}\n````a"]] },
  );
});

const quoted = (text) => text.replace(/^/gm, "> ");
const UNESCAPED = '{"widget_code":"<p id="x>}</p>"}';
const RAW_LINES = '{"widget_code":"<pre>\n```\nx\n```\n</pre>"}';
const EXAMPLE = `\`\`\`\`md\n${fence(WIDGET)}\n\`\`\`\`\nSo.`;
const IN_TILDES = `~~~md\n${fence(WIDGET)}\n~~~\nSo.`;
const STYLED = "<style>\na{top:0}\nb{top:0}\n</style>";

test.each([
  ["of tildes", `~5\n~~~show-widget\n${WIDGET}\n~~~\n~~B~~`, ["~5\n", shown(), "\n~~B~~"]],
  ["of four backticks", `\`${fence(WIDGET)}\`\nB`, [shown(), "\nB"]],
  ["in a list", `- A\n${fence(WIDGET).replace(/^/gm, "  ")}\n- B`, ["- A\n  ", shown(), "\n- B"]],
  ["in a quote", `A\n\n${quoted(fence(WIDGET))}\nB`, ["A\n\n", shown(` ${WIDGET}`), "\nB"]],
  [
    "amid quoted prose",
    quoted(`A > B\n${fence(WIDGET)}\nC`),
    ["> A > B\n", shown(` ${WIDGET}`), "\n> C"],
  ],
  [
    "twice in a quote within a quote",
    quoted(quoted(`${fence('{\n"a":">"\n}')}\n\n${fence("{}")}`)),
    [shown(' {\n "a":">"\n }'), shown(" {}")],
  ],
  ["left open in a quote", quoted(`\`\`\`show-widget\n{}\nB`), [shown(" {}"), "\n> B"]],
  ["that is an example in a quote", quoted(EXAMPLE), [quoted(EXAMPLE)]],
  ["with a brace too many", `${fence(`${WIDGET}}`)}\nB`, [shown(), "\nB"]],
  ["with prose after its brace", `${fence(`${WIDGET} See.`)}\nB`, [shown(), " See.\n\nB"]],
  [
    "left open before code",
    `${fence(`${WIDGET}\n`).slice(0, -3)}B\n${fence("x", "js")}`,
    [shown(), `\n\nB\n${fence("x", "js")}`],
  ],
  ["with styles for JSON", `${fence(STYLED)}\nB`, [shown(expect.any(String)), "\nB"]],
  ["wrapped in one as long", `${fence(fence(WIDGET), "md")}\nB`, ["```md\n", shown(), "\n\nB"]],
  ["with a language after its name", fence(WIDGET, "show-widget json"), [shown()]],
  ["with a language before its name", fence(WIDGET, "json show-widget"), [shown()]],
  ["quoted in tildes", IN_TILDES, [IN_TILDES]],
  ["in mid-line", `See: \`\`\`show-widget ${WIDGET}\`\`\` Good.`, ["See: ", shown(), " Good."]],
  ["with CRLF", `A\r\n\`\`\`show_widget\r\n${WIDGET}\r\n\`\`\`\r\nB`, ["A\r\n", shown(), "\r\nB"]],
  ["twice in a row", `${fence(WIDGET)}\n\n${fence(WIDGET)}\n`, [shown(), shown()]],
  ["for another tool", fence("{}", "read-widget"), [{ name: "read_widget", json: "{}" }]],
  ["never closed", `A\n\`\`\`show-widget\n${WIDGET}\n`, ["A\n", shown()]],
  ["never closed, before prose", `\`\`\`show-widget\n${WIDGET}\nB`, [shown(), "\nB"]],
  ["with raw lines of backticks", `${fence(RAW_LINES)}\nB`, [shown(RAW_LINES), "\nB"]],
  ["with a quote left unescaped", `${fence(UNESCAPED)}\nB`, [shown(`${UNESCAPED}\n`), "\nB"]],
  ["with markup for JSON", `${fence("<p>a</p>")}\nB`, [shown("<p>a</p>\n"), "\nB"]],
  ["cut off in its name", "A\n```show-wi", ["A\n"]],
  ["only mentioned", "Write ```show-widget to begin.", ["Write ```show-widget to begin."]],
  ["quoted in a longer one", EXAMPLE, [EXAMPLE]],
])("a fence %s is read as it was meant", async (_, text, pieces) => {
  expect((await read([...text])).pieces).toEqual(pieces);
});

test("a fence that ends in mid-code counts as cut off, and the prose before it stays", async () => {
  expect(await read(['A\n```show-widget\n{"widget_code":"<p>'])).toMatchObject({
    pieces: ["A\n", shown('{"widget_code":"<p>')],
    stop: "cut_off",
  });
});

test("the model hears a block's id with the next message", () => {
  const result = { text: "Block b1.1 is shown." };
  const user = { type: "user", text: "Show" };
  const call = { type: "call", name: "render_component", inline: true, result, step: 1 };
  const { transcript } = withoutTools({ tools: [], transcript: [user, call, user] });
  expect(transcript.at(-2).text).toContain("b1.1");
});

test("the model gets its own text back as one message, and hears only of what failed", () => {
  const written = fence('{ "title" : "A" }');
  const step = (step, result) => [
    { type: "text", text: "Look:\n", step },
    { type: "native", native: { fence: written }, step },
    { type: "call", name: "show_widget", inline: true, result, step },
    { type: "text", text: "\nThere.", step },
  ];
  const user = { type: "user", text: "Show" };
  const failure = { text: "Bad </fence_result>", isError: true };
  const { transcript, tools, system } = withoutTools({
    system: "Be good.",
    tools: TOOLS,
    transcript: [user, ...step(1, { text: "Shown." }), user, ...step(2, failure)],
  });
  expect(transcript.map(({ text }) => text)).toEqual([
    "Show",
    `Look:\n${written}\nThere.`,
    "Show",
    `Look:\n${written}\nThere.`,
    '<fence_result of="show-widget" failed>\nBad <\\/fence_result>\n</fence_result>',
  ]);
  expect(tools).toEqual([]);
  expect(system).toMatch(/^Be good\..*## read-widget/s);
});
