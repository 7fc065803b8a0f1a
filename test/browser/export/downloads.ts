import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll } from "vitest";
import { showWidget } from "../../../scripts/scripted-model/reply.ts";

/** Saves what the card's dialog offers into a folder that lasts as long as the file of tests. */
export function useDownloads(chat) {
  const folder = mkdtempSync(join(tmpdir(), "vitrine-downloads-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return {
    show: (title, code) => chat.ask(title, [showWidget(title, code)]),
    open: () => chat.button("Download").last().press("Enter"),
    async save(button) {
      const started = chat.page.waitForEvent("download");
      await chat.button(button).press("Enter");
      const download = await started;
      const name = download.suggestedFilename();
      const path = join(folder, name);
      await download.saveAs(path);
      return { name, url: pathToFileURL(path).href, bytes: readFileSync(path) };
    },
  };
}
