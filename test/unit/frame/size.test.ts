import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fromRoot } from "../../../scripts/root.ts";

const page = await readFile(fromRoot("dist/frame/wrapper.txt"), "utf8");
const [, runtime] = /id="runtime">(.*?)<\/script>/s.exec(page);
const gzipped = (text) => gzipSync(text, { level: 9 }).length;

test("the runtime, with the kit and the library loader, is at most 25 KB gzipped", () => {
  expect(runtime).toContain("v-chart");
  expect(gzipped(runtime)).toBeLessThanOrEqual(25_000);
});

test("the wrapper around it adds at most 3 KB", () => {
  expect(gzipped(page) - gzipped(runtime)).toBeLessThanOrEqual(3000);
});
