import { html, raw } from "hono/html";
import type { SharedWidget } from "../../protocol/shares.ts";

type Html = ReturnType<typeof html>;

export interface LinkPage {
  id: string;
  url: string;
  title: string;
  /** It is framed by another site. */
  embedded: boolean;
}

const GONE_TITLE = "This link is no longer available";
const NOTICE = "User-generated content, made with AI and not checked.";

const gone = (hidden: boolean) => html`<main id="gone" ${hidden && "hidden"}>
<h1 id="gone-title">${GONE_TITLE}</h1>
<p>It may have expired or been withdrawn. Whoever sent it to you can share a new one.</p>
</main>`;

const cancel = html`<form method="dialog"><button class="button">Cancel</button></form>`;

/** The same for a link that is unknown, revoked, expired or closed. */
export function gonePage(): Html {
  return page({ title: GONE_TITLE, body: gone(false) });
}

/** The notice stands above the widget, which could otherwise push it out of sight. */
export function widgetPage(link: LinkPage, widget: SharedWidget): Html {
  const head = html`${openGraph(link)}<script type="module" src="/build/share.js"></script>`;
  const body = html`<main id="shared">
<hgroup><h1 dir="auto">${link.title}</h1><p class="caution">${NOTICE} Never enter a password here.</p></hgroup>
${stage(link, widget)}
<footer><p>Make a copy of your own, to change it or ask about it.</p><button id="remix-button" class="button">Remix</button></footer>
</main>
${gone(true)}`;
  return page({ ...link, head, body });
}

/** `markup` is ours, drawn from the blocks' props. The script only notices the link's end. */
export function blocksPage(link: LinkPage, markup: string): Html {
  const head = html`${openGraph(link)}<script type="module" src="/build/share-blocks.js"></script>`;
  const body = html`<div class="answer">
<header class="visually-hidden"><h1>${link.title}</h1></header>
${raw(markup)}<footer><p>${NOTICE}</p></footer></div>
${gone(true)}`;
  return page({ ...link, head, body });
}

function openGraph({ title, url }: LinkPage): Html {
  return html`<meta property="og:type" content="website">
<meta property="og:site_name" content="Vitrine">
<meta property="og:title" content="${title}">
<meta property="og:description" content="${NOTICE}">
<meta property="og:url" content="${url}">`;
}

function stage({ id, url, embedded }: LinkPage, widget: SharedWidget): Html {
  // Another site could hide a frame under the pointer, so an embed never acts for an account.
  const remix = embedded
    ? html`<a id="remix-action" class="button primary" href="${url}" target="_blank">Open the full page</a>`
    : html`<button id="remix-action" class="button primary">Make my copy</button>`;
  return html`<div id="frozen" class="notice" role="status" ${!widget.frozen && "hidden"}>
<p>This link takes no more answers.</p>
</div>
<div id="stalled" class="notice danger" role="alert" hidden>
<p id="stall-reason"></p><button id="restart" class="button">Reload</button>
</div>
<noscript>This widget needs JavaScript.</noscript>
<div id="stage" data-id="${id}" data-widget="${JSON.stringify(widget)}"></div>
<dialog id="remix" class="dialog" aria-labelledby="remix-title">
<h2 id="remix-title">Remix this widget?</h2>
<p>To ask about it or change it, copy it into a conversation of your own.</p>
<p id="remix-problem" role="alert" hidden></p>
<div class="dialog-actions">${cancel}${remix}</div>
</dialog>
<dialog id="leave" class="dialog" aria-labelledby="leave-title">
<h2 id="leave-title">Open <span id="leave-host"></span>?</h2>
<p>The widget wants to open this address in a new tab.</p>
<p id="leave-address" class="address"></p>
<div class="dialog-actions">${cancel}<a id="leave-action" class="button primary" target="_blank" rel="noopener noreferrer">Open link</a></div>
</dialog>`;
}

function page(parts: { title: string; head?: Html; body: Html; embedded?: boolean }): Html {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex, nofollow">
<title>${parts.title}</title>
<link rel="icon" href="/favicon.svg" type="image/svg+xml">
<link rel="stylesheet" href="/build/share.css">
${parts.head}
<body class="${parts.embedded && "embedded"}">
${parts.body}
</body>
</html>`;
}
