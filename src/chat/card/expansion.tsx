import { useComputed } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type Expansion, useChat } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";

type Mode = Expansion["mode"] | undefined;

const isFullScreen = (element: Element | null) => element?.matches(":fullscreen");

/** Only styles change between the modes: moving an iframe in the DOM would reload it. */
export function useExpansion(card: string, surface: RefObject<HTMLElement | null>) {
  const { expansion } = useChat();
  const mode = useComputed(() =>
    expansion.value?.card === card ? expansion.value.mode : undefined,
  ).value;
  // Its room is held during full screen, so the reader comes back to the same place.
  const inlineHeight = useRef<string | undefined>(undefined);
  const expand = (next: Mode) => {
    if (!mode) inlineHeight.current = `${surface.current?.offsetHeight}px`;
    // The card returns to the flow only once the browser has let go of it.
    if (isFullScreen(surface.current)) void document.exitFullscreen();
    else expansion.value = next && { card, mode: next };
  };

  useEffect(() => {
    const element = surface.current;
    if (mode !== "full" || !element) return;
    const noteExit = () => isFullScreen(element) || expand(undefined);
    element.addEventListener("fullscreenchange", noteExit);
    // Where this is missing (iPhone) or refused, the card still covers the window.
    element.requestFullscreen?.().catch(() => {});
    return () => {
      element.removeEventListener("fullscreenchange", noteExit);
      if (isFullScreen(element)) void document.exitFullscreen();
    };
  }, [mode]);

  // A reset can take a card away, and must not leave an empty panel.
  useLayoutEffect(
    () => () => {
      if (expansion.peek()?.card === card) expansion.value = undefined;
    },
    [],
  );

  return { mode, expand, inlineHeight: inlineHeight.current };
}

export function ExpandButtons({ mode, expand }: { mode: Mode; expand(mode: Mode): void }) {
  const panel = mode === "panel";
  const full = mode === "full";
  return (
    <>
      {!full && (
        <IconButton
          key="panel"
          class={panel ? "" : "wide-only"}
          icon={panel ? "close" : "panel"}
          label={panel ? "Close side panel" : "Open in side panel"}
          onClick={() => expand(panel ? undefined : "panel")}
        />
      )}
      {!panel && (
        <IconButton
          key="full"
          icon={full ? "close" : "expand"}
          label={full ? "Exit full screen" : "Full screen"}
          onClick={() => expand(full ? undefined : "full")}
        />
      )}
    </>
  );
}
