import styles from "../../dist/embed-styles.txt";

/** Variables are inherited even through `all: initial`, so each that we read is cleared first. */
const CLEARED = [...new Set(styles.match(/(?<=var\()--[\w-]+/g))].map((name) => `${name}:initial`);

function sheetOf(css: string): CSSStyleSheet {
  // Unlike a <style>, this needs nothing from the page's Content-Security-Policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

let shared: CSSStyleSheet | undefined;

/**
 * Makes the root that an element draws into. A page's rules win over `:host`, and would be
 * inherited from there. So a second host stands inside the first, and only layout is the page's.
 */
export function attachRoot(element: HTMLElement, layout: string) {
  const outer = element.attachShadow({ mode: "open" });
  outer.adoptedStyleSheets = [
    sheetOf(`:host{display:block;${layout}}:host([hidden]){display:none}`),
  ];
  const inner = outer.appendChild(document.createElement("div"));
  const root = inner.attachShadow({ mode: "open" });
  shared ??= sheetOf(`:host{${CLEARED.join(";")}}${styles}`);
  root.adoptedStyleSheets = [shared];
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    outer.addEventListener(type, keepTyping as EventListener);
  }
  return { root, style: inner.style };
}

/** The page cannot see that a field has the focus, and would take letters for its shortcuts. */
function keepTyping(event: KeyboardEvent): void {
  const [target] = event.composedPath();
  const typing = target instanceof Element && target.matches(":read-write");
  if (typing && !event.ctrlKey && !event.metaKey && event.key !== "Escape") event.stopPropagation();
}
