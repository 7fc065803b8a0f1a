import { SVG_NAMESPACE } from "../../protocol/pictures.ts";

export type Attributes = Record<string, string | number>;

export function svgElement(name: string, attributes: Attributes, ...children: (Node | string)[]) {
  const element = document.createElementNS(SVG_NAMESPACE, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  for (const child of children) element.append(child);
  return element;
}
