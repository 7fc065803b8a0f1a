import type { BlockEvent, BlockPart, PropChange } from "./blocks.ts";
import type { Part, Turn } from "./conversation.ts";

/** An id names its turn, so a block is found without a search through the conversation. */
export function nextBlockId(turn: Turn): string {
  return `b${turn.id}.${blocksOf(turn).length + 1}`;
}

export function turnOfBlock(id: string): number {
  return Number.parseInt(id.slice(1), 10) || 0;
}

export function blocksOf({ parts }: Pick<Turn, "parts">): BlockPart[] {
  return parts.filter((part) => part.type === "block");
}

/** The turn that an event names. A replacement may reach far back. */
export function turnNamedBy(event: BlockEvent): number | undefined {
  return event.status === "streaming" ? undefined : event.turn;
}

/** A turn's parts after one `block` event. */
export function reduceBlock(parts: Part[], event: BlockEvent): Part[] {
  const old = blocksOf({ parts }).find(({ id }) => id === event.id);
  if (event.status === "streaming") {
    const { changes, ...block } = event;
    const props = changes.reduce(withChange, old?.props ?? {}) as BlockPart["props"];
    return put(parts, old, { type: "block", ...block, props });
  }
  const { turn, draft, ...block } = event;
  const kept = parts.filter((part) => part.type !== "block" || part.id !== draft);
  const isElsewhere = turn !== undefined && !old;
  const wouldSpoil = old?.status === "ready" && block.status === "invalid";
  return isElsewhere || wouldSpoil ? kept : put(kept, old, { type: "block", ...block });
}

function put(parts: Part[], old: BlockPart | undefined, block: BlockPart): Part[] {
  return old ? parts.with(parts.indexOf(old), block) : [...parts, block];
}

/** Copies only what lies on the path. */
export function withChange(node: unknown, change: PropChange): unknown {
  const [key, ...path] = change.path;
  if (key === undefined) return "append" in change ? `${node}${change.append}` : change.value;
  const children = node as Record<string | number, unknown>;
  const copy = Array.isArray(node) ? [...node] : { ...children };
  return Object.assign(copy, { [key]: withChange(children[key], { ...change, path }) });
}
