import { useRef } from "preact/hooks";
import { conversationKey } from "../../client/device-store.ts";
import type { Conversation, WidgetPart } from "../../protocol/conversation.ts";
import { useChat } from "../context.ts";
import type { Subject } from "./subject.ts";

/** Room for a version that no browser has rendered yet. */
const UNKNOWN_HEIGHT = 320;

/** In a window wider than this, the column has stopped growing. */
const WIDEST_WINDOW = 1100;

type HeightsByWidth = Record<string, number>;

/**
 * The room to hold for a frame before it has run. The device remembers the last height at each
 * width, because the server knows only the first that any browser saw, which may be a phone's.
 */
export function useHeight(subject: Subject | undefined) {
  const { live, store } = useChat();
  const call = subject && (subject.call ?? callThatMade(subject, live.state.conversation));
  const key = conversationKey(live.state.id, `height/${call?.id}`);
  const width = () => Math.min(innerWidth, WIDEST_WINDOW);

  const height = useRef<number | undefined>(undefined);
  if (call) {
    height.current ??= store.read<HeightsByWidth>(key)?.[width()];
    if (call.status === "ready") height.current ??= call.height ?? UNKNOWN_HEIGHT;
  }

  function remember(px: number): void {
    height.current = px;
    store.write(key, { ...store.read<HeightsByWidth>(key), [width()]: px });
  }
  return [height, remember] as const;
}

/** A restored version was made in an earlier turn than the card that shows it. */
function callThatMade(subject: Subject, conversation: Conversation | undefined) {
  if (subject.type !== "version") return undefined;
  return conversation?.turns
    .flatMap((turn) => turn.parts)
    .find(
      (part): part is WidgetPart =>
        part.type === "widget" &&
        part.status === "ready" &&
        part.widget === subject.widget &&
        part.version === subject.version,
    );
}
