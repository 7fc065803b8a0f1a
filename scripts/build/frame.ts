import { mkdir, writeFile } from "node:fs/promises";
import type { Plugin } from "esbuild";
import { minify } from "terser";
import { fromRoot } from "../root.ts";
import { inlineLimits } from "./inline-limits.ts";
import { bundleText } from "./text.ts";

/**
 * A widget's own top-level `class Node` or `const performance` hides the browser's from every
 * script in its frame. The runtime takes the globals with such everyday names first.
 */
const EVERYDAY_GLOBALS = "Element,Node,Text,Event,URL,Map,Set,Range,performance,fetch";

/** Properties that no code outside the runtime's own bundle sees, so they may be renamed. */
const INNER_NAMES = `
  selfClosing inScript sendOnGesture onAgree isAsking urlOf fetchFile measureSoon goLive
  onElement explainLoad explainError shapes ticks starts ends redraw sortable blank hue
  specifier specifiers settled prepare held over scan targets markup refresh share
  labels kind calls settle flush release onChange suggestion descending column draw measure enter
  owns make placeholder near`;
const INNER_NAME = new RegExp(`^(${INNER_NAMES.trim().replace(/\s+/g, "|")})$`);

/** esbuild leaves the values of custom properties, and of `var()`, as they were formatted. */
const SPARE_SPACE = /(?<=[(,:]) | (?=\))/g;

/** Imports a stylesheet as its bundled, minified text. */
const stylesAsText: Plugin = {
  name: "styles-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: (await bundleText(path)).replace(SPARE_SPACE, ""),
      loader: "text",
    }));
  },
};

async function script(entry: string): Promise<string | undefined> {
  const bundled = await bundleText(fromRoot(entry), {
    format: "iife",
    target: "es2022",
    plugins: [stylesAsText, inlineLimits],
  });
  // Terser shrinks it further, and escapes any `</script` or `<!--` that would break the page.
  const { code } = await minify(`{const{${EVERYDAY_GLOBALS}}=window;${bundled}}`, {
    ecma: 2020,
    compress: { passes: 4, keep_fargs: false },
    mangle: { properties: { regex: INNER_NAME, builtins: true } },
    format: { inline_script: true },
  });
  return code;
}

/** Writes the wrapper: one page, with the runtime inside it as text for the frames that it makes. */
export async function buildFrame(): Promise<void> {
  const page = [
    `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">`,
    "<title>Widget</title><body>",
    `<script type="text/plain" id="runtime">${await script("src/frame/runtime/main.ts")}</script>`,
    `<script>${await script("src/frame/wrapper/main.ts")}</script>`,
  ];
  await mkdir(fromRoot("dist/frame"), { recursive: true });
  await writeFile(fromRoot("dist/frame/wrapper.txt"), page.join(""));
}
