import type { BlockAction, BlockPart } from "../../protocol/blocks.ts";
import type { Turn } from "../../protocol/conversation.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { blocksOf } from "../../protocol/reduce-block.ts";
import type { TurnHost } from "../host.ts";
import { ToolError } from "../tool.ts";

/** Where a block goes: its id, and the answer that holds it or is about to. */
export interface Place {
  id: string;
  turn: Turn;
}

/** The block that a call replaces, if any. An action may replace its target, once, and no other. */
export function placeToReplace({ blocks }: TurnHost, named: string | undefined): Place | undefined {
  const id = blocks.target ?? named;
  if (id === undefined) return undefined;
  if (blocks.target && (blocks.ready > 0 || (named ?? id) !== id)) {
    throw new ToolError(`This action replaces block ${id}, once, and changes nothing else.`);
  }
  const turn = blocks.turnWith(id);
  if (turn) return { id, turn };
  throw new ToolError(`There is no block ${JSON.stringify(id)} to replace.`);
}

/** Why the answer has no room for one more block at this place, if it has none. */
export function lackOfRoom({ id, turn }: Place, isButton: boolean): string | undefined {
  const others = blocksOf(turn).filter((block) => block.id !== id);
  if (others.length >= LIMITS.blocksPerAnswer) {
    return `An answer holds at most ${LIMITS.blocksPerAnswer} blocks.`;
  }
  if (isButton && others.filter(({ action }) => action).length >= LIMITS.buttonsPerAnswer) {
    return `An answer holds at most ${LIMITS.buttonsPerAnswer} buttons.`;
  }
  return undefined;
}

/** A button that names no target concerns the nearest block above it. */
export function aim(action: BlockAction, { id, turn }: Place): BlockAction {
  const blocks = blocksOf(turn);
  const own = blocks.findIndex((block) => block.id === id);
  const above: BlockPart[] = own < 0 ? blocks : blocks.slice(0, own);
  const nearest = above.findLast((block) => !block.action);
  return { ...action, target: action.target || nearest?.id };
}
