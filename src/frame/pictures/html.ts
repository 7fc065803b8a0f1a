// Flowchart nodes, captions and Mermaid's labels are HTML. Only browsers show that inside an SVG
// file, so it is drawn again as plain boxes and lines of text.
import { paintOf } from "./colors.ts";
import { svgElement } from "./elements.ts";
import { FONT, valuesOf } from "./look.ts";
import type { Shapes } from "./shapes.ts";

/** `scale` is that of the SVG around the element, if there is one. */
export function drawHtml(element: Element, shapes: Shapes, scale = 1): Element[] {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.opacity === "0" || style.visibility === "hidden") return [];
  if (element instanceof HTMLCanvasElement) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const image = svgElement("image", { x, y, width, height, href: element.toDataURL() });
    return [...drawBox(element, style, scale), image];
  }
  if (element instanceof SVGSVGElement) {
    const labels = [...element.querySelectorAll("foreignObject")].flatMap((holder) => {
      const { a = 1, b = 0 } = holder.getScreenCTM() ?? {};
      return [...holder.children].flatMap((label) => drawHtml(label, shapes, Math.hypot(a, b)));
    });
    return [...drawBox(element, style, scale), shapes.draw(element), ...labels];
  }
  const children =
    element instanceof HTMLSlotElement
      ? element.assignedNodes()
      : [...(element.shadowRoot ?? element).childNodes];
  const content = children.flatMap((child) => {
    if (child.nodeType === child.ELEMENT_NODE) return drawHtml(child as Element, shapes, scale);
    return child.nodeType === child.TEXT_NODE ? drawText(child, style, scale) : [];
  });
  return [...drawBox(element, style, scale), ...content];
}

function drawBox(element: Element, style: CSSStyleDeclaration, scale: number): Element[] {
  const { x, y, width, height } = element.getBoundingClientRect();
  const fill = paintOf("fill", style.backgroundColor);
  const border = Number.parseFloat(style.borderTopWidth) * scale;
  if (fill["fill-opacity"] === "0" && !border) return [];
  const stroke = border
    ? { ...paintOf("stroke", style.borderTopColor), "stroke-width": border }
    : {};
  const rx = Math.min(Number.parseFloat(style.borderTopLeftRadius) * scale, height / 2);
  return [svgElement("rect", { x, y, width, height, rx, ...fill, ...stroke })];
}

function drawText(node: Node, style: CSSStyleDeclaration, scale: number): Element[] {
  const centred = style.textAlign.includes("center");
  const look = {
    ...valuesOf(style, FONT),
    ...paintOf("fill", style.color),
    "font-size": Number.parseFloat(style.fontSize) * scale,
    "text-anchor": centred ? "middle" : "start",
    "dominant-baseline": "central",
  };
  return linesOf(node).map(({ text, left, right, y }) =>
    svgElement("text", { ...look, x: centred ? (left + right) / 2 : left, y }, text.trim()),
  );
}

/** Where the browser has broken a text into lines. */
function linesOf(node: Node) {
  const lines: { text: string; left: number; right: number; y: number }[] = [];
  const range = document.createRange();
  for (const { segment, index } of new Intl.Segmenter().segment(node.textContent ?? "")) {
    const line = lines.at(-1);
    if (!segment.trim()) {
      if (line) line.text += segment;
      continue;
    }
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const { left, right, top, height } = range.getBoundingClientRect();
    const y = top + height / 2;
    if (line && Math.abs(line.y - y) < height / 2) {
      line.text += segment;
      line.left = Math.min(line.left, left);
      line.right = Math.max(line.right, right);
    } else if (height > 0) lines.push({ text: segment, left, right, y });
  }
  return lines;
}
