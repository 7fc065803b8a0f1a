import { HELD, HELD_SCRIPT_TYPE } from "./inert-markup.ts";

const INDEX = "data-script";
const SCRIPT_PLACE = /widget-script-(\d+):(\d+):(\d+)/;
const EXCERPT_CHARS = 160;

/** Each script where the widget put it, and the line on which its text begins. */
const held: { placeholder: Element; line: number }[] = [];
/** The script that is really running, before `document.currentScript` hides it. */
const runningScript = Object.getOwnPropertyDescriptor(
  Document.prototype,
  "currentScript",
)?.get?.bind(document) as () => HTMLScriptElement | null;

/** Gives inline handlers back, and makes a runnable copy of each held script, in order. */
export function releaseCode(): HTMLScriptElement[] {
  const scripts: HTMLScriptElement[] = [];
  for (const element of document.querySelectorAll(`[${HELD}]`)) {
    const line = Number(element.getAttribute(HELD));
    element.removeAttribute(HELD);
    if (element.getAttribute("type") === HELD_SCRIPT_TYPE) {
      scripts.push(runnableCopy(element, held.push({ placeholder: element, line }) - 1));
    } else {
      restoreAttributes(element);
      repeatMissedLoad(element);
    }
  }
  // The copies run at the end of the document, but a script may look for its own neighbours.
  Object.defineProperty(document, "currentScript", {
    get: () => held[Number(runningScript()?.dataset.script)]?.placeholder ?? runningScript(),
  });
  return scripts;
}

function runnableCopy(placeholder: Element, index: number): HTMLScriptElement {
  const script = document.createElement("script");
  for (const attribute of placeholder.attributes) {
    if (!/^(type|id)$/.test(attribute.name)) script.setAttributeNode(attribute.cloneNode() as Attr);
  }
  restoreAttributes(script);
  script.text = placeholder.textContent;
  if (script.type !== "importmap" && !script.hasAttribute("src")) {
    script.setAttribute(INDEX, String(index));
    script.text += `\n//# sourceURL=widget-script-${index}`;
  }
  return script;
}

function restoreAttributes(element: Element): void {
  for (const { name, value } of [...element.attributes]) {
    if (!name.startsWith(`${HELD}-`)) continue;
    element.removeAttribute(name);
    // Stray quotes make names that the parser takes and `setAttribute` may not.
    if (/^[\w-]+$/.test(name)) element.setAttribute(name.slice(HELD.length + 1), value);
  }
}

/** An image or a drawing may have loaded while its handler was held. */
function repeatMissedLoad(element: Element): void {
  const isImage = element instanceof HTMLImageElement;
  if (isImage ? !(element.complete && element.src) : !(element instanceof SVGSVGElement)) return;
  const type = isImage && element.naturalWidth === 0 ? "error" : "load";
  addEventListener("DOMContentLoaded", () => {
    element.dispatchEvent(new Event(type));
    // Chromium has yet to send a drawing's own event.
    if (!isImage) element.removeAttribute("onload");
  });
}

/** How often the widget's scripts use this name, outside comments. */
export function mentionsOf(name: string): number {
  const code = held.map(({ placeholder }) => placeholder.textContent).join("\n");
  const words = code.replace(/(^|\s)\/\/.*/g, "").split(/[^\w$]+/);
  return words.filter((word) => word === name).length;
}

/** The line of the widget's code that an error came from, and its text, if that is known. */
export function placeOf(error: unknown, event?: ErrorEvent): string {
  const position = `${event?.lineno}:${event?.colno}`;
  const found = [
    `${event?.filename}:${position}`,
    // An error inside a library is laid at the widget's call to it.
    error instanceof Error ? error.stack : "",
    // A script that does not parse never gets its name.
    error instanceof SyntaxError && `widget-script-${runningScript()?.dataset.script}:${position}`,
  ]
    .join(" ")
    .match(SCRIPT_PLACE);
  const [index = -1, line = 0, column = 0] = found?.slice(1).map(Number) ?? [];
  const script = held[index];
  const text = script?.placeholder.textContent.split("\n")[line - 1];
  if (!script || !text) return "";
  const from = text.length > EXCERPT_CHARS ? Math.max(0, column - EXCERPT_CHARS / 2) : 0;
  return ` (line ${script.line + line - 1}: ${text.slice(from, from + EXCERPT_CHARS).trim()})`;
}
