import type { Plugin } from "esbuild";
import { fromRoot } from "../root.ts";
import { inlineLimits } from "./inline-limits.ts";
import { bundleText } from "./text.ts";

/**
 * A widget's own top-level `class Node` or `const performance` hides the browser's from every
 * script in its frame. Our code takes the globals with such everyday names first.
 */
const EVERYDAY_GLOBALS = "Element,Node,Text,Event,URL,Map,Set,Range,performance,fetch";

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

/** Our own code, from `src/frame`. In ASCII, it reads the same under any declared encoding. */
export async function compile(file: string, format: "iife" | "esm"): Promise<string> {
  const code = await bundleText(fromRoot("src/frame", file), {
    format,
    target: "es2022",
    charset: "ascii",
    plugins: [stylesAsText, inlineLimits],
  });

  if (format === "esm") return code;
  return `(()=>{"use strict";const{${EVERYDAY_GLOBALS}}=window;${code}})();`;
}
