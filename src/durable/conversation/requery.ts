import { refilled } from "../../agent/blocks/from-query.ts";
import type { BlockPart } from "../../protocol/blocks.ts";
import type { Part } from "../../protocol/conversation.ts";
import { newId } from "../../protocol/ids.ts";
import { afterTurn } from "./events/broadcast.ts";
import type { ConversationState } from "./state.ts";

const hasQuery = (part: Part): part is BlockPart =>
  part.type === "block" && part.query !== undefined;

/** Fills each block that has a query from the files as they are now. No turn may be running. */
export async function requeryBlocks(state: ConversationState): Promise<void> {
  const { turns, broadcast } = state;
  const due = turns.all().filter(({ parts }) => parts.some(hasQuery));
  for (const turn of due) {
    const parts = await Promise.all(
      turn.parts.map((part) => (hasQuery(part) ? refilled(part, state.files) : part)),
    );
    state.ensureExists();
    turns.replaceParts(turn, parts);
  }
  const last = turns.last();
  if (due.length === 0 || !last) return;
  const place = `${afterTurn(last.turn.id)}.${newId(5)}`;
  broadcast.reset(() => state.snapshot(last.viewer, undefined), place);
}
