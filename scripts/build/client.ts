import { build } from "esbuild";
import { BROWSER_BUNDLE } from "./bundles.ts";

/** The client package's modules, and the elements again as the script that is served. */
export async function buildClient(): Promise<void> {
  await build({
    ...BROWSER_BUNDLE,
    entryPoints: ["src/embed/embed.css"],
    outfile: "dist/embed-styles.txt",
    sourcemap: false,
  });
  await build({
    ...BROWSER_BUNDLE,
    entryPoints: [
      { in: "src/client/index.ts", out: "index" },
      { in: "src/client/files.ts", out: "files" },
      { in: "src/client/links/shares.ts", out: "shares" },
      { in: "src/embed/index.ts", out: "elements" },
    ],
    outdir: "packages/client/dist",
  });
  // A classic script, which any site may load, and which can tell where it came from.
  await build({
    ...BROWSER_BUNDLE,
    entryPoints: ["src/embed/index.ts"],
    outfile: "public/embed.js",
    format: "iife",
  });
}
