import type { BlockPart } from "./blocks.ts";
import type { Turn } from "./conversation.ts";

/** The button of the breaker's fixed layout, which stands in for an answer and is none. */
export const TRY_AGAIN = { label: "Try again", request: "Answer my last question." };

/** What a link to an answer would show. */
export function shareableBlocks({ parts }: Turn): BlockPart[] {
  const ready = parts.filter(
    (part): part is BlockPart => part.type === "block" && part.status === "ready",
  );
  const isPause = ready.some(({ action }) => action?.request === TRY_AGAIN.request);
  return isPause ? [] : ready.filter(({ action }) => !action);
}
