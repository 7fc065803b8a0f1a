import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fromRoot } from "../../../scripts/root.ts";
import { useKitPage } from "./kit-page.ts";

const read = (file) => readFileSync(fromRoot(`guidelines/${file}`), "utf8");

// The example of queries needs a file, and is tested with one.
const pages = readdirSync(fromRoot("guidelines")).filter((file) => file !== "queries.md");
const examples = pages.flatMap((file) =>
  [...read(file).matchAll(/^```html\n(.*?)^```/gms)].map(([, code], i) => [file, i + 1, code]),
);

const kit = useKitPage();

test.each(examples)(
  "%s: example %d works on a phone and is accessible",
  async (_file, _n, code) => {
    await kit.page.setViewportSize({ width: 360, height: 800 });
    await kit.show(code);
    expect(await kit.faults()).toEqual([]);
  },
);

test("the core fits 3,000 tokens, even at three characters each", () => {
  expect(read("core.md").length).toBeLessThan(3 * 3000);
});
