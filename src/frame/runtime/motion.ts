import { hasOutgrownFrame } from "./viewport.ts";

const FADE_MS = 200;
/** An animation that ends within this time is an entrance, not a part of the widget's content. */
const ENTRANCE_MS = 2000;
/** A fade makes a layer, which is too dear for what is unseen, or part of a line or a table. */
const NOT_FADED = /^(style|script|link|meta|title|defs|option|br?|i|em|strong|code|tspan|t[rdh])$/;

export interface StreamingMotion {
  /** Call it for each new element, in document order. */
  enter(element: Element): void;
  /** Lets the widget's own animations play. */
  release(): void;
}

/** While a widget streams, its new elements fade in and its own animations stand still. */
export function holdMotion(): StreamingMotion {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const fadeStarts = new WeakMap<Node, number>();
  const drawings: SVGSVGElement[] = [];
  document.documentElement.toggleAttribute("data-streaming", true);

  return {
    enter(element) {
      if (element instanceof SVGSVGElement) {
        element.pauseAnimations();
        drawings.push(element);
      }
      if (reducedMotion.matches || hasOutgrownFrame() || NOT_FADED.test(element.localName)) return;
      // What lands in an element that is still fading in needs no fade of its own.
      const now = performance.now();
      const inherited = fadeStarts.get(element.parentNode ?? element) ?? -Infinity;
      const isCovered = now - inherited < FADE_MS / 2;
      fadeStarts.set(element, isCovered ? inherited : now);
      if (!isCovered) element.animate({ opacity: 0, offset: 0 }, FADE_MS);
    },

    release() {
      document.documentElement.toggleAttribute("data-streaming", false);
      for (const drawing of drawings) drawing.unpauseAnimations();
      // The reader has seen these elements already: an entrance now would be a flash.
      for (const animation of document.getAnimations()) {
        const end = Number(animation.effect?.getComputedTiming().endTime);
        if (animation instanceof CSSAnimation && end <= ENTRANCE_MS) animation.finish();
      }
    },
  };
}
