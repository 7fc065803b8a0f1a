import { rm } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";
import { fromRoot } from "../root.ts";
import { inlineLimits } from "./inline-limits.ts";

const SHARED: BuildOptions = {
  absWorkingDir: fromRoot(),
  bundle: true,
  format: "esm",
  loader: { ".md": "text", ".txt": "text" },
  // esbuild ignores tsconfig.json when the package is installed under node_modules.
  jsx: "automatic",
  jsxImportSource: "preact",
  sourcemap: true,
};

/** How code for workerd is bundled. */
export const WORKER_BUNDLE: BuildOptions = {
  ...SHARED,
  target: "es2024",
  conditions: ["workerd", "worker"],
  external: ["cloudflare:*", "node:*"],
};

export const BROWSER_BUNDLE: BuildOptions = {
  ...SHARED,
  target: "es2022",
  minify: true,
  plugins: [inlineLimits],
};

export async function buildApp(): Promise<void> {
  // Chunks are named by their content, so old ones would pile up.
  await rm(fromRoot("public/build"), { recursive: true, force: true });
  await build({
    ...BROWSER_BUNDLE,
    entryPoints: ["src/app/main.tsx"],
    outdir: "public/build",
    splitting: true,
  });
  // The pages that the Worker draws load none of the app's chunks.
  await build({
    ...BROWSER_BUNDLE,
    entryPoints: [
      { in: "src/app/share/main.ts", out: "share" },
      { in: "src/app/share/blocks/main.ts", out: "share-blocks" },
      { in: "src/app/share/share.css", out: "share" },
      { in: "src/app/reference/reference.css", out: "reference" },
    ],
    outdir: "public/build",
  });
}

export async function buildWorkers(): Promise<void> {
  await build({
    ...WORKER_BUNDLE,
    entryPoints: [
      { in: "src/worker/index.ts", out: "app/index" },
      { in: "src/widget-origin/index.ts", out: "widgets/index" },
    ],
    outdir: "dist",
    minify: true,
    // As wrangler does: libraries name their errors after their classes.
    keepNames: true,
    // Stack traces need only positions, and the sources would be a third of the package.
    sourcesContent: false,
  });
}
