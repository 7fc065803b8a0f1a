import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { KATEX_STYLES, LIBRARIES, LIBRARY_PATH, PICTURES } from "../../src/protocol/libraries.ts";
import { EXTRAS, extraFile } from "../../src/protocol/mentions.ts";
import { fromRoot } from "../root.ts";
import { compile } from "./frame-code.ts";
import { bundledFiles } from "./libraries/bundles.ts";
import {
  inPackage,
  licences,
  PACKAGES,
  readFromPackage,
  THREE_GLOBAL,
} from "./libraries/packages.ts";
import { threeFiles } from "./libraries/three.ts";

/** Writes the libraries that widgets may load, as the widget Worker's static assets. */
export async function buildLibraries(assets = fromRoot("dist/widget-assets")): Promise<void> {
  const built = await Array.fromAsync(files());
  rmSync(assets, { recursive: true, force: true });
  for (const [path, text] of built) {
    const file = join(assets, LIBRARY_PATH, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

async function* files(): AsyncGenerator<[string, string]> {
  for (const name of Object.keys(EXTRAS)) {
    yield [extraFile(name), await compile(`${name}/main.ts`, "iife")];
  }
  yield [PICTURES, await compile("pictures/index.ts", "esm")];
  yield* bundledFiles();
  yield* threeFiles();
  yield [KATEX_STYLES, katexStyles()];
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
      const data = readFileSync(inPackage("katex", `dist/${font}`), "base64");
      return `src:url(data:font/woff2;base64,${data})`;
    },
  );
}
