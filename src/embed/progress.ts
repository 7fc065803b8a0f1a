import type { ReceivedEvent } from "../client/read-events.ts";
import type { Conversation, Turn } from "../protocol/conversation.ts";
import type { Emit } from "./events.ts";

/**
 * Tells the page of the turns and widgets that are new in `after`. It compares the two states,
 * because after a lost connection one `reset` stands for all the events that were missed.
 */
export function emitProgress(
  emit: Emit,
  [before, after]: [Conversation, Conversation],
  cause: ReceivedEvent | undefined,
): void {
  const firstOpen = before.turns.findLastIndex(({ status }) => status !== "running") + 1;
  for (const turn of after.turns.slice(firstOpen)) {
    const { id, message, files, startedAt, status, error } = turn;
    const known = before.turns[id - 1];
    if (!known) emit("vitrine-turn-start", { id, message, files, startedAt });

    const told = new Set(versionsIn(known).map((part) => part.id));
    for (const { id: call, widget, title, version } of versionsIn(turn)) {
      if (!told.has(call))
        emit("vitrine-widget", { conversation: after.id, widget, title, version });
    }
    if (status === "running") continue;
    emit("vitrine-turn-end", cause?.type === "turn_end" ? cause.data : { reason: status, error });
  }
}

function versionsIn(turn: Turn | undefined) {
  return (turn?.parts ?? []).filter((part) => part.type === "widget" && part.status === "ready");
}
