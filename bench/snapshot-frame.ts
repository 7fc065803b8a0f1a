import { build } from "esbuild";
import type { Page } from "playwright-core";
import { fromRoot } from "../scripts/root.ts";

declare global {
  /** Adds to the code of the page's widget. */
  var write: (delta: string) => void;
}

const FRAME_SCRIPT = `
  import morphdom from "morphdom";
  onmessage = ({ data }) => morphdom(root, '<div id="root">' + data + "</div>");
  new ResizeObserver(() => parent.postMessage(root.offsetHeight, "*")).observe(root);`;

async function bundle(contents: string, loader: "js" | "css"): Promise<string | undefined> {
  const stdin = { contents, loader, resolveDir: fromRoot("bench") };
  return (await build({ stdin, bundle: true, write: false })).outputFiles[0]?.text;
}

/** The usual recipe, with the kit's styles: a sandboxed frame that diffs each snapshot in. */
export async function mountSnapshotFrame(page: Page, throttleMs: number): Promise<void> {
  const srcdoc = `<style>${await bundle('@import "../src/kit/widget.css";', "css")}</style>
    <div id="root"></div><script>${await bundle(FRAME_SCRIPT, "js")}</script>`;

  await page.evaluate(
    async ({ srcdoc, throttleMs }) => {
      const frame = document.createElement("iframe");
      Object.assign(frame, { sandbox: "allow-scripts", srcdoc, style: "width:100%;border:0" });
      window.onmessage = ({ data }) => (frame.style.height = `${Math.min(data, 4000)}px`);

      let snapshot = "";
      let isDue = false;
      function render() {
        isDue = false;
        frame.contentWindow?.postMessage(snapshot, "*");
      }
      globalThis.write = (delta) => {
        snapshot += delta;
        if (throttleMs === 0) return render();
        if (!isDue) setTimeout(render, throttleMs);
        isDue = true;
      };
      document.querySelector("main")?.append(frame);
      await new Promise((loaded) => (frame.onload = loaded));
    },
    { srcdoc, throttleMs },
  );
}
