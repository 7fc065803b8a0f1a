import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { html } from "hono/html";
import type { Browser } from "playwright-core";
import { type Outcome, screenshotName, THEMES } from "./play-reply.ts";

/** Writes one sheet for each theme, as a page and as a picture of that page. */
export async function writeContactSheets(outcomes: Outcome[], browser: Browser, folder: string) {
  const page = await browser.newPage({ viewport: { width: 2000, height: 600 } });
  for (const theme of THEMES) {
    const file = join(folder, `sheet-${theme}`);
    await writeFile(`${file}.html`, String(await sheet(outcomes, theme)));
    await page.goto(pathToFileURL(`${file}.html`).href);
    await page.screenshot({ path: `${file}.png`, fullPage: true });
  }
  await page.close();
}

function sheet(outcomes: Outcome[], theme: string) {
  return html`<!doctype html>
    <meta charset="utf-8">
    <title>Replay, ${theme}</title>
    <style>
      :root { color-scheme: ${theme}; font: 13px system-ui; }
      body { columns: 300px; margin: 16px; }
      figure { break-inside: avoid; margin: 0 0 20px; overflow-wrap: anywhere; }
      img { width: 100%; margin-top: 6px; }
      p { color: light-dark(#b42318, #fda29b); margin: 4px 0; }
    </style>
    ${outcomes.map((outcome) => figure(outcome, theme))}`;
}

function figure({ name, errors, thirdPartyRequests, widgets }: Outcome, theme: string) {
  const pictures = Array.from({ length: widgets }, (_, widget) =>
    encodeURIComponent(screenshotName(name, widget, theme)),
  );
  return html`<figure>
    <figcaption>${name}</figcaption>
    ${[...errors, ...thirdPartyRequests].map((fault) => html`<p>${fault}</p>`)}
    ${pictures.map((file) => html`<a href="${file}"><img src="${file}" alt="${name}"></a>`)}
  </figure>`;
}
