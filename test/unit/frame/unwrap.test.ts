import * as fc from "fast-check";
import { expect, test } from "vitest";
import { unwrapper } from "../../../src/frame/wrapper/unwrap.ts";
import { SEEDED } from "../../support/property.ts";

const piece = fc.constantFrom("`", "```", "]", "]]>", "<![CDATA[", "<!-- a -->", "\n", "<b>");
const markup = fc.array(piece).map((pieces) => `<p>${pieces.join("")}</p>`);
const around = fc.constantFrom(["", ""], ["```html", "```\n"], [" <![CDATA[", "]]>"]);

test("however code is cut, only a fence or a CDATA section around the whole is left out", () => {
  fc.assert(
    fc.property(markup, around, fc.integer({ min: 1, max: 40 }), (code, [open, close], size) => {
      const chunks = (open + code + close).match(new RegExp(`.{1,${size}}`, "gs"));
      expect(chunks.map(unwrapper()).join("")).toBe(code);
    }),
    SEEDED,
  );
});
