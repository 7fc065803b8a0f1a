import { SVG_NAMESPACE } from "../../protocol/pictures.ts";

const ELEMENTS =
  /^(svg|g|defs|use|symbol|path|rect|circle|ellipse|line|polyline|polygon|text|tspan|textPath|title|desc|image|marker|pattern|clipPath|mask|linearGradient|radialGradient|stop|filter|fe[A-Z]\w+)$/;
/** No prefix, such as `xml:`, and nothing that holds code or CSS. */
const ATTRIBUTE = /^(?!on|style$|class$|xmlns$|data-|aria-)[a-z][\w-]*$/i;
const HARMLESS_CALLS =
  /\b(url\(#[\w-]+\)|(matrix|translate|scale|rotate|skew[XY]|rgba?)\s*\([^()]*\))/g;
const OWN_TARGET = /^(#[\w-]+$|data:image\/(png|jpeg|gif|webp);base64,)/;

/**
 * Builds an SVG anew from what is known to be inert, so that the file runs nothing and loads
 * nothing, wherever it is opened. A general sanitiser would let links and remote images through.
 */
export function cleanSvg(markup: string): Element | undefined {
  const root = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  return root.localName === "svg" ? cleanCopy(root) : undefined;
}

function cleanCopy(source: Element): Element | undefined {
  if (source.namespaceURI !== SVG_NAMESPACE || !ELEMENTS.test(source.localName)) return undefined;
  const copy = document.createElementNS(SVG_NAMESPACE, source.localName);
  for (const { name, value } of source.attributes) {
    if (isInert(name, value)) copy.setAttribute(name, value);
  }
  for (const child of source.childNodes) {
    if (child instanceof Text) copy.append(child.data);
    else if (child instanceof Element) copy.append(cleanCopy(child) ?? "");
  }
  return copy;
}

function isInert(name: string, value: string): boolean {
  if (name.toLowerCase() === "href") return OWN_TARGET.test(value);
  // CSS reaches out only through a function, whose name an escape could disguise.
  return ATTRIBUTE.test(name) && !/[(\\]/.test(value.replace(HARMLESS_CALLS, ""));
}
