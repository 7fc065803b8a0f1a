import type { BlockShelf } from "../../agent/host.ts";
import type { Message } from "../../protocol/conversation.ts";
import { notFound, VitrineError } from "../../protocol/errors.ts";
import { blocksOf } from "../../protocol/reduce-block.ts";
import type { ConversationState } from "./state.ts";
import type { LiveTurn } from "./turn/live-turn.ts";
import type { Turns } from "./turn/turns.ts";

/** A click names only its button. What it asks, and of which block, is what we stored. */
export function actionMessage(button: string, { turns, mode }: ConversationState): Message {
  if (mode === "widgets") throw new VitrineError("forbidden", "Blocks are turned off here.");
  const turn = turns.withBlock(button);
  const action = turn && blocksOf(turn).find(({ id }) => id === button)?.action;
  if (!action) throw notFound("button");
  return { type: "action", button, ...action };
}

export function blockShelfOf(turns: Turns, output: LiveTurn): BlockShelf {
  // A retry goes on with whatever it retries.
  let { id, message } = output.turn;
  while (message.type === "retry") message = turns.get(--id).turn.message;
  return {
    target: message.type === "action" ? message.target : undefined,
    get ready() {
      return output.tally.blocks - output.tally.invalidBlocks;
    },
    get invalid() {
      return output.tally.invalidBlocks;
    },
    turnWith: (block) =>
      blocksOf(output.turn).some((one) => one.id === block) ? output.turn : turns.withBlock(block),
  };
}
