import type { Part } from "../../../protocol/conversation.ts";

/** How much of a turn's parts the transcript backs. Later prose may lengthen the last of them. */
export interface Checkpoint {
  parts: number;
  lastTextLength: number;
}

export function checkpointOf(parts: Part[]): Checkpoint {
  const last = parts.at(-1);
  return { parts: parts.length, lastTextLength: last?.type === "text" ? last.text.length : 0 };
}

export function partsUpTo(checkpoint: Checkpoint, parts: Part[]): Part[] {
  const kept = parts.slice(0, checkpoint.parts);
  const last = kept.at(-1);
  if (last?.type !== "text") return kept;
  return kept.with(-1, { type: "text", text: last.text.slice(0, checkpoint.lastTextLength) });
}

export function textAfter(checkpoint: Checkpoint, parts: Part[]): string {
  return parts
    .slice(Math.max(0, checkpoint.parts - 1))
    .map((part) => (part.type === "text" ? part.text : ""))
    .join("")
    .slice(checkpoint.lastTextLength);
}

export function hasOutputAfter(checkpoint: Checkpoint, parts: Part[]): boolean {
  return parts.length > checkpoint.parts || textAfter(checkpoint, parts) !== "";
}
