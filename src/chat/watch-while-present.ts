import type { LiveConversation } from "../client/live-conversation.ts";
import { LIMITS } from "../protocol/limits.ts";

const SIGNS_OF_LIFE = ["focus", "keydown", "pointerdown", "pointermove", "wheel"];

/**
 * Watches a conversation only while someone seems to be there: the page is in view, and lately had
 * input or a turn. Returns a way to stop.
 */
export function watchWhilePresent(live: LiveConversation): () => void {
  const stopped = new AbortController();
  const options = { signal: stopped.signal, capture: true, passive: true };
  let idle: ReturnType<typeof setTimeout> | undefined;

  function noteLife(): void {
    live.setWatching(!document.hidden);
    clearTimeout(idle);
    idle = setTimeout(() => live.setWatching(false), LIMITS.idleReaderMs);
  }

  noteLife();
  for (const type of SIGNS_OF_LIFE) addEventListener(type, noteLife, options);
  document.addEventListener("visibilitychange", noteLife, options);
  addEventListener("online", () => live.reconnect(), options);
  const unsubscribe = live.subscribe((_, event) => event?.type === "turn_end" && noteLife());
  return () => {
    stopped.abort();
    clearTimeout(idle);
    unsubscribe();
  };
}
