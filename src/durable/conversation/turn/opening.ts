import { openingItems } from "../../../agent/opening.ts";
import type { Message } from "../../../protocol/conversation.ts";
import { startTurn } from "../../../protocol/reduce.ts";
import { labelOf } from "../attachments.ts";
import type { ConversationState } from "../state.ts";
import type { Viewer } from "../viewer.ts";
import type { Admitted } from "./admission.ts";
import { hasOutputAfter, partsUpTo, textAfter } from "./checkpoint.ts";
import { LiveTurn } from "./live-turn.ts";
import { newRecord } from "./turns.ts";

export interface SentMessage {
  message: Message;
  viewer: Viewer;
  idempotencyKey: string | undefined;
}

/** Stores a message as a new turn and in the transcript, and tells the subscribers. */
export function openTurn(
  state: ConversationState,
  { transcript, files }: Admitted,
  { message, viewer, idempotencyKey }: SentMessage,
): LiveTurn {
  const { storage, turns, widgets, broadcast } = state;
  const previous = turns.last();
  const news = state.files.takeNews(files);
  const start = {
    id: turns.lastId + 1,
    message,
    ...(news.added.length > 0 && { files: news.added.map(labelOf) }),
    startedAt: Date.now(),
  };
  const record = newRecord(startTurn(start), viewer);
  // The user saw more of the last answer than the transcript holds. A retry takes that back, and
  // after any other message the model is told of it.
  const unfinished =
    previous && hasOutputAfter(previous.checkpoint, previous.turn.parts) ? previous : undefined;
  const isRedone = unfinished && message.type === "retry";

  storage.transactionSync(() => {
    if (isRedone) {
      turns.replaceParts(unfinished.turn, partsUpTo(unfinished.checkpoint, unfinished.turn.parts));
    }
    const unfinishedText =
      unfinished && !isRedone ? textAfter(unfinished.checkpoint, unfinished.turn.parts) : "";
    const restored = widgets.takeRestored();
    const opening = { message, unfinishedText, news, restored, previous: previous?.turn.message };
    transcript.append(openingItems(transcript.items, opening));
    turns.add(record, idempotencyKey);
  });

  broadcast.beginRun();
  broadcast.publish({ type: "turn_start", data: start });
  if (isRedone) {
    const snapshot = state.snapshot(viewer, record.turn);
    broadcast.publish({ type: "reset", data: snapshot }, snapshot.eventId);
  }
  return new LiveTurn(state, record);
}
