import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import {
  KATEX_STYLES,
  LIBRARIES,
  LIBRARY_PATH,
  PICTURES,
  QUERIES_FILE,
} from "../../src/protocol/libraries.ts";
import { fromRoot } from "../root.ts";
import { bundledFiles, compile, SERVED_SOURCES } from "./libraries/bundles.ts";
import {
  inPackage,
  licences,
  manifestIn,
  PACKAGES,
  readFromPackage,
  THREE_GLOBAL,
} from "./libraries/packages.ts";
import { threeFiles } from "./libraries/three.ts";

const STAMP = "build.txt";
const PICTURE_SOURCES = fromRoot("src/frame/pictures");

/**
 * Writes the libraries that widgets may load, as the widget Worker's static assets. It does nothing
 * when they are up to date, and several processes may run it at once.
 */
export async function buildLibraries(assets = fromRoot("dist/widget-assets")): Promise<void> {
  const target = join(assets, LIBRARY_PATH);
  const queries = compile(fromRoot("src/frame/queries/main.ts"), "iife");
  const stamp = fingerprint(queries);
  const isCurrent = (): boolean =>
    fs.existsSync(join(target, STAMP)) && fs.readFileSync(join(target, STAMP), "utf8") === stamp;
  if (isCurrent()) return;

  fs.mkdirSync(assets, { recursive: true });
  const work = fs.mkdtempSync(`${assets}-`);
  try {
    for (const [path, text] of [...files(queries), [STAMP, stamp] as const]) {
      const file = join(work, "new", path);
      fs.mkdirSync(dirname(file), { recursive: true });
      fs.writeFileSync(file, text);
    }
    // The folder appears whole, by a rename. If another build's came first, it is just as good.
    if (isCurrent()) return;
    if (fs.existsSync(target)) fs.renameSync(target, join(work, "old"));
    fs.renameSync(join(work, "new"), target);
  } catch (error) {
    if (!isCurrent()) throw error;
  } finally {
    fs.rmSync(work, { recursive: true });
  }
}

function* files(queries: string): Generator<[string, string]> {
  yield [QUERIES_FILE, queries];
  yield* bundledFiles();
  yield* threeFiles();
  yield [KATEX_STYLES, katexStyles()];
  yield [PICTURES, compile(`${PICTURE_SOURCES}/index.ts`, "esm")];
  yield ["LICENSES.txt", licences(PACKAGES)];
  // An exported file carries those of its own libraries only.
  for (const name of LIBRARIES) {
    yield [`${name}/LICENSES.txt`, licences(name === "three" ? [name, THREE_GLOBAL] : [name])];
  }
}

/** KaTeX's stylesheet with its fonts inside, in the one format that every browser reads. */
function katexStyles(): string {
  return readFromPackage("katex", "dist/katex.min.css").replace(
    /src:url\((fonts\/[\w-]+\.woff2)\)[^;}]*/g,
    (_, font: string) => {
      const data = fs.readFileSync(inPackage("katex", `dist/${font}`), "base64");
      return `src:url(data:font/woff2;base64,${data})`;
    },
  );
}

/** Changes with any library's version, and with any of our code that shapes the files. */
function fingerprint(queries: string): string {
  const hash = createHash("sha256")
    .update(fs.readFileSync(import.meta.filename))
    .update(queries);
  for (const name of PACKAGES) hash.update(`${name}@${manifestIn(inPackage(name)).version}`);
  for (const folder of [SERVED_SOURCES, PICTURE_SOURCES, join(import.meta.dirname, "libraries")]) {
    for (const file of fs.readdirSync(folder)) hash.update(fs.readFileSync(join(folder, file)));
  }
  return hash.digest("hex");
}
