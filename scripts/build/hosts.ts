import { mkdir, readFile, writeFile } from "node:fs/promises";
import { fromRoot } from "../root.ts";
import { bundleText } from "./text.ts";

/** Each folder of src/hosts, with its stylesheet. */
const HOSTS = { file: "../alone.css", tab: "../alone.css", mcp: "page.css" };

/**
 * Writes the pages that hold the wrapper themselves. Each carries the very runtime that the widget
 * origin serves. A Worker adds its CSP and its data.
 */
export async function buildHosts(): Promise<void> {
  const wrapper = await readFile(fromRoot("dist/frame/wrapper.txt"), "utf8");
  const runtime = /<script type="text\/plain" id="runtime">.*?<\/script>/s.exec(wrapper)?.[0];
  await mkdir(fromRoot("dist/hosts"), { recursive: true });
  for (const [host, styles] of Object.entries(HOSTS)) {
    const source = (file: string) => fromRoot("src/hosts", host, file);
    const script = await bundleText(source("main.ts"), { format: "iife", target: "es2022" });
    const page = [
      `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Widget</title>`,
      `<style>${await bundleText(source(styles))}</style><body>`,
      await readFile(source("page.txt"), "utf8"),
      runtime,
      // esbuild escapes `</script` by itself, but not this.
      `<script>${script.replaceAll("<!--", "\\x3c!--")}</script>`,
    ];
    await writeFile(fromRoot("dist/hosts", `${host}.txt`), page.join(""));
  }
}
