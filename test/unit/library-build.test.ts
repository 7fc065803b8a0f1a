import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { buildLibraries } from "../../scripts/build/libraries.ts";
import { LIBRARIES, resolveLibrary } from "../../src/protocol/libraries.ts";

const folder = fs.mkdtempSync(join(tmpdir(), "vitrine-libraries-"));
const assets = join(folder, "assets");
const built = (file) => join(assets, "libraries", file);
const files = () =>
  fs
    .globSync("**/*.{js,css,txt}", { cwd: built("") })
    .filter((file) => fs.statSync(built(file)).isFile());

beforeAll(async () => {
  const script = new URL("../../scripts/build/libraries.ts", import.meta.url);
  const code = `(await import("${script}")).buildLibraries(${JSON.stringify(assets)})`;
  const build = () => promisify(execFile)(process.execPath, ["--input-type=module", "-e", code]);
  await Promise.all([build(), build()]);
}, 60_000);
afterAll(() => fs.rmSync(folder, { recursive: true }));

test("two builds at once leave every library in both forms, and nothing else", () => {
  const wanted = LIBRARIES.flatMap((name) => [`${name}/global.js`, `${name}/module.js`]);
  expect(files()).toEqual(expect.arrayContaining(wanted));
  expect(fs.readdirSync(folder)).toEqual(["assets"]);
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

test("a build is repeated only when it is out of date", async () => {
  fs.rmSync(built("d3/global.js"));
  await buildLibraries(assets);
  expect(fs.existsSync(built("d3/global.js"))).toBe(false);
  fs.writeFileSync(built("build.txt"), "older");
  await buildLibraries(assets);
  expect(fs.existsSync(built("d3/global.js"))).toBe(true);
}, 60_000);
