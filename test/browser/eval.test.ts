import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { fromRoot } from "../../scripts/root.ts";
import { UNPACED } from "../../scripts/scripted-model/perform.ts";
import { call, showWidget, text } from "../../scripts/scripted-model/reply.ts";
import { serveScriptedModel } from "../../scripts/scripted-model/serve.ts";
import { runProgram } from "../support/program.ts";

const SLOW = 180_000;
const CHART = '<v-chart type="line">Month | Sales\nJan | 1\nFeb | 2</v-chart>';
const QUESTIONS = [
  { id: "trend", text: "Sales were 1, then 2.", expects: ["chart"] },
  { id: "bars", text: "Compare them.", expects: ["chart"] },
  { id: "fact", text: "What is 1 + 1?", expects: ["text"] },
];

const folder = mkdtempSync(join(tmpdir(), "vitrine-eval-test-"));
const read = (file) => readFileSync(join(folder, file), "utf8");
const model = await serveScriptedModel({ pace: UNPACED });
const vars = Object.entries(model.settings).map((pair) => pair.join("="));
writeFileSync(join(folder, "model.vars"), vars.join("\n"));
writeFileSync(join(folder, "questions.json"), JSON.stringify(QUESTIONS));

afterAll(async () => {
  await model.close();
  rmSync(folder, { recursive: true });
});

async function evaluate(flags) {
  const all = `--questions questions.json --baseline baseline.json ${flags}`.split(" ");
  const args = [fromRoot("scripts/eval.ts"), ...all];
  const options = { cwd: folder, deadlineMs: SLOW / 2 };
  const { code, stdout, stderr } = await runProgram(process.execPath, args, options);
  return { code, output: stdout + stderr };
}

const bars = (...values) =>
  call("render_component", {
    block: { component: "bar_chart", props: { title: "A", labels: ["x"], values } },
  });

const scored = (score) => [text(`A scripted <b>verdict</b>.\nScore: ${score}`)];

test("sound replies pass, and are saved with a baseline and a report", {
  timeout: SLOW,
}, async () => {
  model.enqueue([showWidget("Sales", CHART)], [text("Up.")], scored(5));
  model.enqueue([bars(1)], [text("There.")], scored(3));
  model.enqueue([text("Two.")], scored(4));
  const { code, output } = await evaluate("--vars model.vars --out good --save-baseline");
  expect(output).toMatch(/\[3\/3\] ✓ fact.*✓ Renders.*✓ Structure.*✓ Helpfulness: 4.00/s);
  expect(code).toBe(0);
  expect(JSON.parse(read("good/trend.reply.json"))).toMatchObject({
    model: "claude-sonnet-5-6",
    promptVersion: expect.stringMatching(/^[\da-f]{12}$/),
    pieces: [{ code: CHART }, { text: "Up." }],
  });
  expect(JSON.parse(read("baseline.json")).scores).toEqual({ trend: 5, bars: 3, fact: 4 });
  expect(read("good/index.html")).toMatch(/&lt;b&gt;verdict.*src="trend.png"/s);
  expect(existsSync(join(folder, "good/trend.png"))).toBe(true);
});

test("each layer fails for its own reason, and again from saved replies with no key", {
  timeout: SLOW,
}, async () => {
  const broken = showWidget("Sales", `${CHART}<script>missing()</script>`);
  model.enqueue([broken], [text("It is broken.")], scored(4));
  model.enqueue([bars(1, 2)], [bars(1)], [text("There.")], scored(1));
  model.enqueue([showWidget("Sum", "<button>2</button>")], [text("Two.")], scored(4));
  const live = await evaluate("--vars model.vars --out bad");
  const saved = await evaluate("--recheck bad --out again");
  for (const { code, output } of [live, saved]) {
    expect(output).toMatch(/✗ trend, score 4\n.*missing is not defined/);
    expect(output).toMatch(/✗ bars, score 1\n.*block is invalid/);
    expect(output).toMatch(/✗ fact, score 4\n.*Expected text, but found interactive/);
    expect(output).toMatch(
      /✗ Renders: 1 of 3 pass\n✗ Structure: 2 of 3 pass\n✗ Helpfulness: 3.00 .* 4.00/,
    );
    expect(code).toBe(1);
  }
});

test("with no model set up it says so, and scores nothing", async () => {
  expect(await evaluate("--out none")).toMatchObject({
    code: 2,
    output: expect.stringContaining("sets up no model"),
  });
});
