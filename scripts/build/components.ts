import { mkdir, readdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { fromRoot } from "../root.ts";

/** A module that maps each component's name to what `pick` takes from its file. */
function indexOf(files: string[], pick: "" | ".view"): string {
  const imports = files.map((file, i) => `import * as c${i} from ${JSON.stringify(file)};\n`);
  const entries = files.map((file, i) => {
    const name = basename(file, ".ts").replaceAll("-", "_");
    return `[${JSON.stringify(name)}, c${i}${pick}]`;
  });
  return `${imports.join("")}export default new Map([${entries.join(", ")}]);\n`;
}

/** Lists the catalog, so that adding a file adds a component. Browsers get the views alone. */
export async function buildComponents(root = fromRoot()): Promise<void> {
  const names = await readdir(join(root, "src/components/catalog"));
  const files = names
    .filter((name) => name.endsWith(".ts"))
    .sort()
    .map((name) => `../src/components/catalog/${name}`);
  await mkdir(join(root, "dist"), { recursive: true });
  await writeFile(join(root, "dist/component-definitions.js"), indexOf(files, ""));
  await writeFile(join(root, "dist/component-views.js"), indexOf(files, ".view"));
  await build({
    entryPoints: [join(root, "src/components/document.css")],
    outfile: join(root, "dist/component-styles.txt"),
    bundle: true,
    minify: true,
  });
}
