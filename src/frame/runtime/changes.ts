import { pinViewportUnits } from "./viewport.ts";

/** Sees every change to the widget's document before it is painted. */
export function watchChanges(listener: { onElement(element: Element): void; onChange(): void }) {
  let live = false;

  const observer = new MutationObserver((records) => {
    for (const { target, addedNodes, attributeName } of records) {
      if (attributeName === "style" || (live && target instanceof HTMLStyleElement)) {
        pinViewportUnits(target as Element);
      }
      for (const node of addedNodes) {
        if (!(node instanceof Element)) continue;
        pinViewportUnits(node);
        // The parser adds its nodes one by one. A script adds whole trees.
        if (!live) listener.onElement(node);
        else node.querySelectorAll("style, [style*=vh], [style*=vm]").forEach(pinViewportUnits);
      }
    }
    listener.onChange();
  });
  observer.observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: ["style", "class", "hidden", "open"],
  });

  return {
    /** From now on, changes come from the widget's scripts. */
    goLive(): void {
      live = true;
    },
  };
}
