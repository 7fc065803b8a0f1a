import { Marked } from "marked";
import styles from "../../dist/component-styles.txt";
import { html, type Markup } from "../kit/html.ts";
import type { BlockPart } from "../protocol/blocks.ts";
import type { Part } from "../protocol/conversation.ts";
import { drawBlock } from "./draw.ts";

/** The document runs nothing and fetches nothing. It says so itself, since it may be saved. */
export const DOCUMENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const WIDE = 686;
const NARROW = 296;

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
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${DOCUMENT_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
${body(parts.map(drawPart))}
`.markup;
}

/** The body of a page that may be read on a phone. With no script to redraw it, a chart comes twice. */
export function drawForAnyScreen(blocks: readonly BlockPart[]): string {
  const drawn = blocks.map((block) => {
    const [wide, narrow] = [drawAt(WIDE, block), drawAt(NARROW, block)];
    if (wide.markup === narrow.markup) return wide;
    return html`<div class="when-wide">${wide}</div><div class="when-narrow">${narrow}</div>`;
  });
  return body(drawn).markup;
}

function body(parts: (Markup | false)[]): Markup {
  return html`<style>${{ markup: styles }}</style>\n<main>${parts}</main>`;
}

function drawPart(part: Part): Markup | false {
  if (part.type === "text") {
    return html`<div dir="auto">${{ markup: markdown.parse(part.text, { async: false }) }}</div>`;
  }
  return part.type === "block" && !part.action && drawAt(WIDE, part);
}

function drawAt(width: number, block: BlockPart): Markup {
  const figure = drawBlock(block, { width, interactive: false });
  return html`<div class="block" data-component="${block.component}">${figure}</div>`;
}
