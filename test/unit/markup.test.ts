import * as fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/protocol/limits.ts";
import { elementsOf } from "../../src/protocol/markup.ts";
import { SEEDED } from "../support/property.ts";

const PIECES = [
  ...["<div>", "</div>", "<B>", "</b>", "</i>", "<svg>", "</svg>", "<svg/>", "<g/>", "a &amp; b"],
  ...["<math>", "</math>", "<!-- <b> -->", "<style><b></style>", "<textarea>&lt;b></textarea>"],
  ...["<input NAME=a name=b value='&quot;' checked>", "<script type=module>a < b</script>"],
  "<select><option>a &lt; <b>b</b><option selected>c</select>",
  "<svg><foreignObject><script>'<b>'</script></foreignObject></svg>",
];

test("any markup gives the elements that a parser of whole trees finds", () => {
  const textOf = (node) =>
    /script|textarea|option/.test(node.name) ? DomUtils.textContent(node) : "";
  const optionsOf = ({ name, children }) =>
    name === "select" ? DomUtils.getElementsByTagName("option", children) : [];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...PIECES) }), (code) => {
    const expected = DomUtils.findAll(() => true, parseDocument(code).children).map((node) => ({
      name: node.name.toLowerCase(),
      attributes: node.attribs,
      text: textOf(node),
      textAt: expect.any(Number),
      options: optionsOf(node).map((option) => expect.objectContaining({ text: textOf(option) })),
    }));
    expect(elementsOf(code)).toEqual(expected);
  });
  fc.assert(property, SEEDED);
});

test("markup that is cut or broken anywhere is still read", () => {
  const bits = fc.constantFrom(..."<>/=\"'&!- a", "svg", "script", "<![CDATA[", "]]>", "&#0;");
  const property = fc.property(fc.string({ unit: bits, maxLength: 30 }), (code) => {
    for (const { textAt } of elementsOf(code)) expect(code[textAt - 1]).toBe(">");
  });
  fc.assert(property, SEEDED);
});

test.each(["<b></i>", "<svg></i>", "<b><form>"])(
  "a widget full of %s is read to its end",
  (unit) => {
    const code = `${unit.repeat(LIMITS.widgetBytes / unit.length)}<script>last()</script>`;
    expect(elementsOf(code).at(-1)).toMatchObject({ name: "script", text: "last()" });
  },
);
