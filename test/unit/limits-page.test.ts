import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { limitsPage } from "../../scripts/limits-page.ts";
import { fromRoot } from "../../scripts/root.ts";
import { LIMITS } from "../../src/protocol/limits.ts";

test("the page of limits gives every limit as it stands", () => {
  const page = readFileSync(fromRoot("docs/limits.md"), "utf8");
  expect(page, "Run: node scripts/limits-page.ts").toBe(limitsPage());
  expect(page.match(/(?<=^\| `)\w+/gm)).toEqual(Object.keys(LIMITS));
});
