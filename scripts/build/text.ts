import { type BuildOptions, build } from "esbuild";

/** A script or a stylesheet, bundled and minified, as text. */
export async function bundleText(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    charset: "utf8",
    ...options,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles.map((file) => file.text.trim()).join("");
}
