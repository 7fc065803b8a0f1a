import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import reloader from "../../scripts/dev/reloader.js";
import { ensureBrowser } from "../../scripts/ensure-browser.ts";
import { readStreams } from "../../scripts/replay/recordings.ts";

test("a recorded OpenAI stream may end with its [DONE]", () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "vitrine-recordings-"));
  writeFileSync(join(folder.path, "a.sse"), 'data: {"choices":[]}\n\ndata: [DONE]\n\n');
  expect(readStreams(folder.path)).toEqual([{ name: "a", events: [{ choices: [] }] }]);
});

test("a CHROME_PATH that leads nowhere is an error, and no other browser is taken", () => {
  vi.stubEnv("CHROME_PATH", "/no/such/browser");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(ensureBrowser).toThrow("There is no browser at /no/such/browser");
});

test("npm run dev has the app's pages reload, and leaves an exported file alone", async () => {
  async function served(html) {
    const APP = { fetch: () => new Response(html, { headers: { "Content-Type": "text/html" } }) };
    const request = new Request("http://localhost/", { headers: { "Sec-Fetch-Dest": "document" } });
    return (await reloader.fetch(request, { APP, RUN: "one" })).text();
  }
  const app = '<script type="module" src="/build/main.js"></script>';
  expect(await served(app)).toContain('src="/dev/reload.js?one"');
  expect(await served("<script>go()</script>")).toBe("<script>go()</script>");
});
