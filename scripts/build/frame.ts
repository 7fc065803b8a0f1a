import { mkdir, writeFile } from "node:fs/promises";
import { minify } from "terser";
import { fromRoot } from "../root.ts";
import { compile } from "./frame-code.ts";

/** Terser shrinks it further, and escapes any `</script` or `<!--` that would break the page. */
async function script(file: string): Promise<string | undefined> {
  const { code } = await minify(await compile(file, "iife"), {
    ecma: 2020,
    compress: { passes: 4, keep_fargs: false },
    format: { inline_script: true },
  });
  return code;
}

/** Writes the wrapper: one page, with the runtime inside it as text for the frames that it makes. */
export async function buildFrame(): Promise<void> {
  const page = [
    `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">`,
    "<title>Widget</title><body>",
    `<script type="text/plain" id="runtime">${await script("runtime/main.ts")}</script>`,
    `<script>${await script("wrapper/main.ts")}</script>`,
  ];
  await mkdir(fromRoot("dist/frame"), { recursive: true });
  await writeFile(fromRoot("dist/frame/wrapper.txt"), page.join(""));
}
