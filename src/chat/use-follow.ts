import { effect, type Signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Within this distance of the end, the reader is at the end. */
const SLACK_PX = 4;

/**
 * Keeps a scroller at its end while `following` holds. Scrolling up lets go, and scrolling back
 * to the end takes hold again. Away from the end, the browser's scroll anchoring holds the view still.
 * An empty conversation has a welcome, which is read from the top.
 */
export function useFollow(following: Signal<boolean>, isEmpty: boolean) {
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const scroller = ref.current;
    if (isEmpty || !scroller?.firstElementChild) return;
    let lastTop = 0;

    const keepUp = () => {
      if (!following.value) return;
      scroller.scrollTop = scroller.scrollHeight;
      lastTop = scroller.scrollTop;
    };
    const noteScroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = scroller;
      const atEnd = scrollHeight - clientHeight - scrollTop <= SLACK_PX;
      if (atEnd || scrollTop < lastTop) following.value = atEnd;
      lastTop = scrollTop;
    };

    // Resize observers run between layout and paint, so growth is never seen at the old position.
    const resizes = new ResizeObserver(() => {
      keepUp();
      // Content that shrinks can bring the end into view with no scrolling.
      noteScroll();
    });
    resizes.observe(scroller);
    resizes.observe(scroller.firstElementChild);
    scroller.addEventListener("scroll", noteScroll, { passive: true });
    const stopEffect = effect(keepUp);
    return () => {
      resizes.disconnect();
      scroller.removeEventListener("scroll", noteScroll);
      stopEffect();
    };
  }, [following, isEmpty]);
  return ref;
}
