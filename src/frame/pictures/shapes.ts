import { svgElement } from "./elements.ts";
import { inheritedLook, type Look, ownLook } from "./look.ts";

/** Drawn only where something refers to them, or not at all. */
const UNDRAWN =
  /^(defs|marker|symbol|pattern|clipPath|mask|filter|\w+Gradient|style|script|foreignObject|set|animate\w*)$/;
const REFERENCE = /^url\(["']?#(.+?)["']?\)/;
/** What the computed look stands in for. */
const STYLING =
  /^(id|class|style|fill|stroke|color|font|marker|stop-|flood-|transform-origin|xmlns)(?!Width|Height|Units)/;

const matrixOf = ({ a, b, c, d, e, f }: DOMMatrix) => `matrix(${[a, b, c, d, e, f].join(" ")})`;

/** Copies SVG with its styles as attributes, so that it needs no stylesheet and no variable. */
export class Shapes {
  readonly definitions = svgElement("defs", {});
  readonly #ids = new Map<string, string>();

  /** An `<svg>` of the page, at its place in the frame. */
  draw(svg: SVGSVGElement): Element {
    const style = getComputedStyle(svg);
    const look = inheritedLook(style);
    const transform = matrixOf(svg.getScreenCTM() ?? new DOMMatrix());
    const group = svgElement("g", { ...look, transform }, ...this.#children(svg, look, true));
    if (style.overflow === "visible") return group;
    const { x, y, width, height } = svg.getBoundingClientRect();
    return svgElement(
      "svg",
      { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` },
      group,
    );
  }

  #children(parent: Element, look: Look, placed: boolean): (Element | string)[] {
    return [...parent.childNodes].flatMap((child): (Element | string)[] => {
      if (child.nodeType === child.TEXT_NODE) return [child.textContent ?? ""];
      if (!(child instanceof SVGElement) || UNDRAWN.test(child.localName)) return [];
      const { display, opacity } = getComputedStyle(child);
      return display === "none" || opacity === "0" ? [] : [this.#copy(child, look, placed)];
    });
  }

  /** `placed`: it is drawn where it stands, so the browser knows all that has moved it. */
  #copy(source: Element, around: Look, placed: boolean): Element {
    const style = getComputedStyle(source);
    const look = inheritedLook(style);
    const given = [...source.attributes].filter(({ name }) => !STYLING.test(name));
    const attributes: Look = {
      ...Object.fromEntries(given.map(({ localName, value }) => [localName, value])),
      ...Object.fromEntries(Object.entries(look).filter(([name, value]) => around[name] !== value)),
      ...ownLook(source, style),
      ...(placed && placeOf(source, style)),
    };
    // An arrowhead takes the colour of its line, so each line that has one names it afresh.
    for (const name of ["marker-start", "marker-mid", "marker-end"]) {
      if (look[name] !== "none") attributes[name] = look[name] ?? "none";
    }
    for (const [name, value] of Object.entries(attributes)) {
      const id = name === "href" ? /^#(.+)/.exec(value)?.[1] : REFERENCE.exec(value)?.[1];
      if (id === undefined) continue;
      const own = this.#define(source, id, name.startsWith("marker") ? look : undefined);
      attributes[name] = name === "href" ? `#${own}` : `url(#${own})`;
    }
    const name = source.localName === "a" ? "g" : source.localName;
    return svgElement(name, attributes, ...this.#children(source, look, placed));
  }

  /** Copies what `user` refers to, which may stand outside the figure, and gives its new id. */
  #define(user: Element, id: string, line?: Look): string {
    const key = JSON.stringify([id, line?.stroke, line?.fill]);
    const known = this.#ids.get(key);
    if (known) return known;
    const own = `d${this.#ids.size}`;
    this.#ids.set(key, own);
    const source = (user.getRootNode() as Document).getElementById(id);
    if (!source?.parentElement) return own;
    // What a <use> shows inherits from the <use>. Any other definition keeps its own look.
    const around =
      user.localName === "use" ? inheritedLook(getComputedStyle(source.parentElement)) : {};
    const copy = this.#copy(source, around, false);
    copy.id = own;
    // Many programs know no `context-stroke`.
    for (const part of line ? [copy, ...copy.querySelectorAll("*")] : []) {
      for (const paint of part.attributes) {
        paint.value = line?.[/^context-(\w+)$/.exec(paint.value)?.[1] ?? ""] ?? paint.value;
      }
    }
    this.definitions.append(copy);
    return own;
  }
}

/** A transform from CSS has an origin and a box of its own. A matrix says it all. */
function placeOf(element: Element, style: CSSStyleDeclaration): Look {
  const moved = [style.transform, style.translate, style.rotate, style.scale].some(
    (v) => v !== "none",
  );
  if (!moved || !(element instanceof SVGGraphicsElement) || element.localName === "svg") return {};
  const outer = (element.parentNode as SVGGraphicsElement).getScreenCTM();
  const inner = element.getScreenCTM();
  return outer && inner ? { transform: matrixOf(outer.inverse().multiply(inner)) } : {};
}
