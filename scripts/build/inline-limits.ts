import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";
import { LIMITS } from "../../src/protocol/limits.ts";

/** Writes each limit where it is used, so that a small bundle does not carry the whole table. */
export const inlineLimits: Plugin = {
  name: "inline-limits",
  setup(bundler) {
    bundler.onLoad({ filter: /\.tsx?$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8"))
        .replace(/^import { LIMITS } from .*/m, "")
        .replace(/\bLIMITS\.(\w+)/g, (_, name: keyof typeof LIMITS) => String(LIMITS[name])),
      loader: path.endsWith("x") ? "tsx" : "ts",
    }));
  },
};
