import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fromRoot } from "../../../scripts/root.ts";

test("the runtime, its kit and the wrapper together are at most 25 KB gzipped", async () => {
  const frame = await readFile(fromRoot("dist/frame/wrapper.txt"));
  expect(gzipSync(frame, { level: 9 }).length).toBeLessThanOrEqual(25 * 1024);
});
