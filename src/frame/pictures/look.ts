import { paintOf } from "./colors.ts";

export type Look = Record<string, string>;

export const FONT = ["font-family", "font-size", "font-style", "font-weight", "letter-spacing"];

const INHERITED = [
  ...FONT,
  ..."stroke-width stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin".split(" "),
  ..."fill-rule clip-rule paint-order text-anchor dominant-baseline direction visibility".split(
    " ",
  ),
  ..."marker-start marker-mid marker-end".split(" "),
];

/** What is not inherited, with the value that it has unless it is set. */
const OWN = {
  opacity: "1",
  "clip-path": "none",
  mask: "none",
  filter: "none",
  "vector-effect": "none",
};

/** Geometry that CSS may set, as the kit does for a box's corners. */
const GEOMETRY = ["r", "rx", "ry"];

export function valuesOf(style: CSSStyleDeclaration, names: string[]): Look {
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
}

/** What an SVG element hands down to its children, as attributes. */
export function inheritedLook(style: CSSStyleDeclaration): Look {
  return {
    ...valuesOf(style, INHERITED),
    ...paintOf("fill", style.fill, Number(style.fillOpacity)),
    ...paintOf("stroke", style.stroke, Number(style.strokeOpacity)),
  };
}

export function ownLook(element: Element, style: CSSStyleDeclaration): Look {
  const set = Object.entries(OWN).filter(([name, usual]) => style.getPropertyValue(name) !== usual);
  const sized = GEOMETRY.filter((name) => Number.parseFloat(style.getPropertyValue(name)) > 0);
  return {
    ...valuesOf(style, [...set.map(([name]) => name), ...sized]),
    ...(element.localName === "stop" &&
      paintOf("stop-color", style.stopColor, Number(style.stopOpacity))),
    ...(/^fe(Flood|DropShadow)/.test(element.localName) &&
      paintOf("flood-color", style.floodColor, Number(style.floodOpacity))),
  };
}
