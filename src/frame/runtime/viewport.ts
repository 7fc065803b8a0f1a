// A frame that takes its content's height cannot also give its content a height to measure by: the
// two would chase each other. So to a widget, the viewport's height is fixed.

export const VIEWPORT_HEIGHT = 480;
/** Room for a heading and a row of controls, around a main part that has no height. */
const COLLAPSED_HEIGHT = 120;

const VIEWPORT_LENGTH =
  /url\([^()]*\)|"[^"\n]*"|'[^'\n]*'|(?<![\w.#\\-])(-?(?:\d+(?:\.\d+)?|\.\d+))[dsl]?v(h|min|max)(?![\w-])/gi;
const ROOT_SELECTOR = /(^|,)\s*(html|:root)\s*(,|$)/;

const realHeight = Object.getOwnPropertyDescriptor(window, "innerHeight")?.get?.bind(window);
const root = () => document.documentElement;

/** The frame's true height. */
export const frameHeight = (): number => realHeight?.();

/** In a side panel or full screen the frame has a height of its own, and the widget may use it. */
export const isFilling = (): boolean => root().hasAttribute("data-fill");

/** The widget has outgrown its frame, so what is added to its end lands out of sight. */
export const hasOutgrownFrame = (): boolean => root().hasAttribute("data-scrolls");

export function pinViewport(): void {
  Object.defineProperty(window, "innerHeight", {
    get: () => (isFilling() || document.fullscreenElement ? frameHeight() : VIEWPORT_HEIGHT),
    // A widget's own `var innerHeight` must still work.
    set: (value) => Object.defineProperty(window, "innerHeight", { value, writable: true }),
  });
}

/** Rewrites `vh`, `vmin` and `vmax` in an element's style attribute, or in a stylesheet's text. */
export function pinViewportUnits(element: Element): void {
  const isSheet = element.localName === "style";
  const css = isSheet ? element.textContent : element.getAttribute("style");
  if (css && /\d[dsl]?v(h|m)/i.test(css)) {
    const pinned = css.replace(VIEWPORT_LENGTH, (found, amount?: string, unit = "") => {
      if (!amount) return found;
      const one = /h/i.test(unit) ? "var(--one-vh)" : `${unit}(1vw,var(--one-vh))`;
      return `calc(${amount}*${one})`;
    });
    if (pinned !== css && isSheet) element.textContent = pinned;
    else if (pinned !== css) element.setAttribute("style", pinned);
  }
  // A layout that is `height: 100%` all the way down gets the fixed height too.
  const fills = isSheet
    ? rulesFillRoot((element as HTMLStyleElement).sheet?.cssRules)
    : element === root() && fillsParent(root().style);
  if (fills) root().toggleAttribute("data-pinned", true);
}

/** A fragment cannot know that its `height: 100%` has nothing to refer to. If so, it is given that. */
export function stretchCollapsedLayout(): void {
  const { body } = document;
  if (body.offsetHeight > COLLAPSED_HEIGHT) return;
  root().toggleAttribute("data-stretched", true);
  // A drawing is left out: its own proportions give it a height.
  const boxes = body.querySelectorAll(":scope > :not(svg)");
  const grew = [...boxes].some((box) => box.clientHeight > 2 * COLLAPSED_HEIGHT);
  root().toggleAttribute("data-stretched", grew);
}

function rulesFillRoot(rules: Iterable<CSSRule> = []): boolean {
  return [...rules].some((rule) =>
    rule instanceof CSSStyleRule
      ? ROOT_SELECTOR.test(rule.selectorText) && fillsParent(rule.style)
      : rulesFillRoot((rule as CSSGroupingRule).cssRules),
  );
}

function fillsParent({ height, minHeight }: CSSStyleDeclaration): boolean {
  return (height + minHeight).includes("%");
}
