import { mkdir, writeFile } from "node:fs/promises";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { fromRoot } from "../root.ts";

/** Imports a stylesheet as its bundled, minified text. */
const stylesAsText: Plugin = {
  name: "styles-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await bundle(path),
      loader: "text",
    }));
  },
};

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles.map((file) => file.text.trim()).join("");
}

async function page(entry: string, head: string, define = {}): Promise<string> {
  const script = await bundle(fromRoot(entry), {
    format: "iife",
    target: "es2022",
    plugins: [stylesAsText],
    define,
  });
  // esbuild escapes `</script`. After `<!--`, a parser would also miss the real end tag.
  return `<!doctype html>${head}<script>${script.replaceAll("<!--", "\\x3c!--")}</script>`;
}

/** Writes the wrapper: one page, with the runtime's page inside it as a string. */
export async function buildFrame(): Promise<void> {
  const runtime = await page("src/frame/runtime/main.ts", "");
  const wrapper = await page(
    "src/frame/wrapper/main.ts",
    `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Widget</title><body>`,
    { RUNTIME_PAGE: JSON.stringify(runtime) },
  );
  await mkdir(fromRoot("dist/frame"), { recursive: true });
  await writeFile(fromRoot("dist/frame/wrapper.txt"), wrapper);
}
