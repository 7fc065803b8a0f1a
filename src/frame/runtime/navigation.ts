import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../protocol/text.ts";
import type { Line } from "./line.ts";

/** Any navigation would destroy the widget, so links and forms do what they mean in other ways. */
export function installNavigation(line: Line): void {
  function openLink(url: unknown): void {
    const text = String(url).trim().replace(/^\/\//, "https://");
    if (/^https?:/i.test(text)) line.sendOnGesture({ type: "link", url: text });
  }

  async function download(url: string, name: string): Promise<void> {
    // Fetched at once, because a widget revokes its blob's URL on the next line.
    const file = await (await fetch(url)).blob();
    if (file.size > LIMITS.downloadBytes) throw new RangeError("The download is too large.");
    line.sendOnGesture({ type: "download", name: clip(name, LIMITS.titleChars), file });
  }

  function open(url: string, fileName: string): void {
    if (/^(data|blob):/i.test(url)) download(url, fileName);
    else openLink(url);
  }

  function follow(link: Element): void {
    const href = (link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "").trim();
    if (href.startsWith("#")) scrollToFragment(href);
    else if (/^javascript:/i.test(href)) runScriptLink(href);
    else if (href) open(href, link.getAttribute("download") ?? "");
  }

  /** Acts when the widget's own handlers have had their say, wherever they stop the event. */
  function intercept(click: Event, path: EventTarget[]): void {
    const link = path.find((node) => node instanceof Element && node.matches(":any-link"));
    if (!link) return;
    const listening = new AbortController();
    const act = (event: Event): void => {
      const isLast = !event.bubbles || event.cancelBubble || event.currentTarget === path.at(-1);
      if (event !== click || !isLast || event.defaultPrevented) return;
      event.preventDefault();
      follow(link as Element);
    };
    for (const node of path) node.addEventListener(click.type, act, listening);
    setTimeout(() => listening.abort());
  }

  addEventListener("click", (event) => intercept(event, event.composedPath()), true);
  addEventListener("submit", preventSubmission, true);
  HTMLFormElement.prototype.submit = () => {};

  // A frame with no origin may change only the fragment of its URL.
  for (const name of ["pushState", "replaceState"] as const) {
    const change = history[name].bind(history);
    history[name] = (state, _, url) => change(state, "", `${url}`.startsWith("#") ? url : null);
  }

  // The click on a link that is not in the document never reaches the window.
  const { dispatchEvent } = EventTarget.prototype;
  Object.assign(HTMLAnchorElement.prototype, {
    click(this: HTMLAnchorElement) {
      this.dispatchEvent(new MouseEvent("click", { bubbles: true, composed: true }));
    },
    dispatchEvent(this: HTMLAnchorElement, given: Event) {
      if (given.type !== "click") return dispatchEvent.call(this, given);
      const { bubbles, composed } = given;
      const event = new MouseEvent("click", { bubbles, composed, cancelable: true });
      if (!this.isConnected) intercept(event, [this]);
      return dispatchEvent.call(this, event);
    },
  });

  Object.assign(window, { openLink, open: (url: unknown) => open(`${url}`, "") ?? null });
}

function preventSubmission(event: SubmitEvent): void {
  const method = event.submitter?.getAttribute("formmethod");
  if ((method ?? (event.target as Element).getAttribute("method")) !== "dialog") {
    event.preventDefault();
  }
}

function scrollToFragment(fragment: string): void {
  if (fragment === "#") return;
  // This sets `:target` and fires `hashchange`, and adds nothing to the host page's history.
  location.replace(`about:srcdoc${fragment}`);
  // The frame itself has nothing to scroll, and only this call also scrolls the page around it.
  document.querySelector(":target")?.scrollIntoView({ block: "nearest" });
}

/** Followed natively, a script link whose value is a string would replace the document. */
function runScriptLink(href: string): void {
  if (document.readyState === "loading") return;
  const script = document.createElement("script");
  script.text = href.slice("javascript:".length);
  document.head.append(script);
}
