import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { buildLibraries } from "../../scripts/build/libraries.ts";
import { runIfStale } from "../../scripts/build/step.ts";
import { fromRoot } from "../../scripts/root.ts";
import { LIBRARIES, resolveLibrary } from "../../src/protocol/libraries.ts";

const folder = fs.mkdtempSync(join(tmpdir(), "vitrine-libraries-"));
const assets = join(folder, "assets");
const built = (file) => join(assets, "libraries", file);
const files = () =>
  fs
    .globSync("**/*.{js,css,txt}", { cwd: built("") })
    .filter((file) => fs.statSync(built(file)).isFile());

beforeAll(() => buildLibraries(assets), 60_000);
afterAll(() => fs.rmSync(folder, { recursive: true }));

test("every library is built as a script and as a module", () => {
  const wanted = LIBRARIES.flatMap((name) => [`${name}/global.js`, `${name}/module.js`]);
  expect(files()).toEqual(expect.arrayContaining(wanted));
});

test("every add-on of three.js is found by the URL that it has on a CDN", () => {
  for (const [form, source] of [
    ["global", "js"],
    ["module", "jsm"],
  ]) {
    const addons = fs.globSync("**/*.js", { cwd: built(`three/${form}`) });
    expect(addons.length).toBeGreaterThan(200);
    const lost = addons.filter(
      (path) =>
        resolveLibrary(`https://unpkg.com/three/examples/${source}/${path}`, form) !==
        `three/${form}/${path}`,
    );
    expect(lost).toEqual([]);
  }
});

test("the files fit Cloudflare's limits on static assets", () => {
  const sizes = files().map((file) => fs.statSync(built(file)).size);
  expect(sizes.length).toBeLessThan(20_000);
  expect(Math.max(...sizes)).toBeLessThan(25 * 1024 * 1024);
});

test("the licences cover the libraries and what they bundle", () => {
  const licences = fs.readFileSync(built("LICENSES.txt"), "utf8");
  for (const name of [...LIBRARIES, "d3-scale", "dompurify", "date-fns"]) {
    expect(licences).toMatch(new RegExp(`^${name} \\d`, "m"));
  }
});

test("a step runs again only when an input changes, its output is gone, or it failed", async () => {
  const [input, name] = [join(folder, "input"), basename(folder)];
  const output = join(folder, "output");
  onTestFinished(() => fs.rmSync(fromRoot("dist", `.${name}.stamp`)));
  const run = vi.fn(async () => fs.writeFileSync(output, ""));
  async function runsAfter(change) {
    change();
    run.mockClear();
    await runIfStale({ name, inputs: [input], output, run });
    return run.mock.calls.length === 1;
  }

  expect(await runsAfter(() => fs.writeFileSync(input, "one"))).toBe(true);
  expect(await runsAfter(() => fs.writeFileSync(input, "one"))).toBe(false);
  expect(await runsAfter(() => fs.rmSync(output))).toBe(true);
  run.mockRejectedValueOnce(new Error("broken"));
  await expect(runsAfter(() => fs.writeFileSync(input, "two"))).rejects.toThrow("broken");
  expect(await runsAfter(() => fs.writeFileSync(input, "one"))).toBe(true);
});
