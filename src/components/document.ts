import { Marked } from "marked";
import styles from "../../dist/component-styles.txt";
import { html, type Markup } from "../kit/html.ts";
import type { Part } from "../protocol/conversation.ts";
import { drawBlock } from "./draw.ts";

/** The document runs nothing and fetches nothing. It says so itself, since it may be saved. */
export const DOCUMENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const SURFACE = { width: 686, interactive: false };

/** With no rules for HTML, tags in prose are text. Links and images leave only their words. */
const markdown = new Marked({
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    link({ tokens }) {
      return this.parser.parseInline(tokens);
    },
    image: ({ text }) => html`${text}`.markup,
  },
});

/** An answer's blocks and prose as one page with no script. Buttons and widgets are left out. */
export function drawDocument(title: string, parts: readonly Part[]): string {
  return html`<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${DOCUMENT_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
${{ markup: drawParts(parts) }}
`.markup;
}

/** The body of such a page, with its styles. */
export function drawParts(parts: readonly Part[]): string {
  return html`<style>${{ markup: styles }}</style>
<main>${parts.map(drawPart)}</main>`.markup;
}

function drawPart(part: Part): Markup | false {
  if (part.type === "text") {
    return html`<div dir="auto">${{ markup: markdown.parse(part.text, { async: false }) }}</div>`;
  }
  if (part.type !== "block" || part.action) return false;
  return html`<div class="block" data-component="${part.component}">${drawBlock(part, SURFACE)}</div>`;
}
