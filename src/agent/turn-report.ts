import { createHash } from "node:crypto";
import type { Failure, Turn, Usage } from "../protocol/conversation.ts";
import type { TurnEvent } from "../protocol/events.ts";
import type { Prompt } from "./provider.ts";

/** What is counted while a turn runs, because its parts do not show it afterwards. */
export interface Tally {
  toolCalls: number;
  /** Finished ones, the invalid among them. */
  blocks: number;
  invalidBlocks: number;
  widgets: number;
  brokenWidgets: number;
  costMicros: number;
  firstVisualMs?: number;
  isPaused?: boolean;
}

export const EMPTY_TALLY: Tally = {
  toolCalls: 0,
  blocks: 0,
  invalidBlocks: 0,
  widgets: 0,
  brokenWidgets: 0,
  costMicros: 0,
};

/** How a turn went. It holds nothing that a user or the model wrote. */
export interface TurnReport extends Omit<Tally, "isPaused">, Usage {
  tenant: string;
  model: string;
  promptVersion: string;
  outcome: Turn["status"] | "paused";
  error?: Failure["code"];
  invalidShare: number;
  repairs: number;
  durationMs: number;
}

export function tallyEvent(tally: Tally, { type, data }: TurnEvent, elapsedMs: number): Tally {
  if (tally.isPaused) return tally;
  const visible = { ...tally, firstVisualMs: tally.firstVisualMs ?? elapsedMs };
  switch (type) {
    case "widget_delta":
      return visible;
    case "widget_end":
      return data.status === "ready" ? { ...visible, widgets: tally.widgets + 1 } : tally;
    case "block": {
      if (data.status === "streaming" || data.unfinished) return visible;
      const invalidBlocks = tally.invalidBlocks + Number(data.status === "invalid");
      return { ...visible, blocks: tally.blocks + 1, invalidBlocks };
    }
    case "widget_broken":
      return { ...tally, brokenWidgets: tally.brokenWidgets + 1 };
    default:
      return tally;
  }
}

export function reportOf(
  { turn, usage, tally }: { turn: Turn; usage: Usage; tally: Tally },
  context: { tenant: string; model: string; prompt: Prompt },
): TurnReport {
  const { isPaused, ...counts } = tally;
  return {
    tenant: context.tenant,
    model: context.model,
    promptVersion: versionOf(context.prompt),
    outcome: isPaused ? "paused" : turn.status,
    error: turn.error?.code,
    ...counts,
    invalidShare: tally.blocks && tally.invalidBlocks / tally.blocks,
    repairs: repairsIn(turn),
    durationMs: Date.now() - turn.startedAt,
    ...usage,
  };
}

/** A digest, so that no change to the prompt or its tools can go without a new version. */
function versionOf(prompt: Prompt): string {
  return createHash("sha256").update(JSON.stringify(prompt)).digest("hex").slice(0, 12);
}

/** The versions that followed a broken one, or the user's request for a fix. */
function repairsIn({ message, parts }: Turn): number {
  const broken = new Set(message.type === "fix" ? [message.widget] : []);
  let repairs = 0;
  for (const part of parts) {
    if (part.type !== "widget" || part.status !== "ready") continue;
    if (broken.delete(part.widget)) repairs++;
    if (part.broken) broken.add(part.widget);
  }
  return repairs;
}
