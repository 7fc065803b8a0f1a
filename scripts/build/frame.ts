import { mkdir, readFile, writeFile } from "node:fs/promises";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { minify } from "terser";
import { LIMITS } from "../../src/protocol/limits.ts";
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

/** Writes each limit where it is used, so that the frame does not carry the whole table twice. */
const inlineLimits: Plugin = {
  name: "inline-limits",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8"))
        .replace(/^import { LIMITS } from .*/m, "")
        .replace(/\bLIMITS\.(\w+)/g, (_, name: keyof typeof LIMITS) => String(LIMITS[name])),
      loader: "ts",
    }));
  },
};

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    charset: "utf8",
    write: false,
  });
  return outputFiles.map((file) => file.text.trim()).join("");
}

async function page(entry: string, head: string, define = {}): Promise<string> {
  const script = await bundle(fromRoot(entry), {
    format: "iife",
    target: "es2022",
    plugins: [stylesAsText, inlineLimits],
    define,
  });
  // Terser takes off another 7% gzipped, and escapes the `</script` and `<!--` in strings.
  const { code } = await minify(script, { ecma: 2020, format: { inline_script: true } });
  return `<!doctype html>${head}<script>${code}</script>`;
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
