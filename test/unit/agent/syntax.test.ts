import { expect, test } from "vitest";
import { syntaxErrors } from "../../../src/agent/widgets/syntax.ts";

test("a syntax error comes with its line in the widget and the text around it", () => {
  const [error, ...others] = syntaxErrors("<p>a</p>\n<script>\nlet total = ;\n</script>");
  expect(error).toMatch(/^SyntaxError: .*line 3 near: .*let total = ;/s);
  expect(others).toEqual([]);
});

test.each([
  ["a module", '<script type="module">import a from "a"; await a</script>'],
  ["data", '<script type="application/json">{"a": 1, "b": 2}</script>'],
  ["a shader", '<script type="x-shader/x-vertex">void main() {}</script>'],
  ["a comment", "<!-- <script>(</script> -->"],
  ["a text area", "<textarea><script>(</script></textarea>"],
  ["markup in a string", "<script>a = '<b>' + (1 < 2) + '</b>'</script>"],
  ["a script in an SVG", "<svg><script><![CDATA[ if (1 < 2) a() ]]></script></svg>"],
])("%s is not mistaken for one", (_name, code) => {
  expect(syntaxErrors(code)).toEqual([]);
});
