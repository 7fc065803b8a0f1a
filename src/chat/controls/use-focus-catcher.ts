import { useEffect, useRef } from "preact/hooks";

/**
 * Gives a region the focus when the control that had it is removed, as with the row that a dialog
 * has just deleted. The browser would drop it on the body.
 */
export function useFocusCatcher<Region extends HTMLElement>() {
  const ref = useRef<Region>(null);
  useEffect(() => {
    const region = ref.current;
    if (!region) return;
    let focused: Node = region;
    region.addEventListener("focusin", ({ target }) => {
      focused = target as Node;
    });
    const removals = new MutationObserver(() => {
      if (focused.isConnected || document.activeElement !== document.body) return;
      region.focus({ preventScroll: true });
    });
    removals.observe(region, { childList: true, subtree: true });
    return () => removals.disconnect();
  }, []);
  return ref;
}
