import { globSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { buildSync } from "esbuild";
import { inPackage, readFromPackage, THREE_GLOBAL } from "./packages.ts";

/** Add-ons for WebGPU, and decoders that fetch WebAssembly, neither of which a widget can use. */
const UNUSABLE = /^(tsl|inspector)\/|\/webgpu\/|^libs\/(draco|basis|ammo|rhino3dm)/;
const RELATIVE_IMPORT = /(\b(?:from|import)\s*\(?\s*['"])(\.\.?\/[^'"]+)/g;

/** r128 as a global with its `examples/js`, and the current module with its add-ons. */
export function* threeFiles(): Generator<[string, string]> {
  yield ["three/global.js", readFromPackage(THREE_GLOBAL, "build/three.min.js")];
  for (const [path, code] of addons(THREE_GLOBAL, "examples/js")) {
    yield [`three/global/${path}`, code];
  }

  yield ["three/module.js", wholeModule()];
  for (const [path, code] of addons("three", "examples/jsm")) {
    // A `blob:` URL has no folder to be relative to.
    const bare = (_: string, keyword: string, relative: string): string =>
      keyword + posix.join("three/addons", posix.dirname(path), relative);
    yield [`three/module/${path}`, code.replace(RELATIVE_IMPORT, bare)];
  }
}

function addons(name: string, folder: string): [string, string][] {
  const cwd = inPackage(name, folder);
  return globSync("**/*.js", { cwd })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => !UNUSABLE.test(path))
    .map((path) => [path, readFileSync(join(cwd, path), "utf8")]);
}

function wholeModule(): string {
  const contents = `import * as THREE from "three"; export * from "three"; export default THREE;`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}
