import type { Part, Turn, WidgetPart } from "./conversation.ts";
import type { EventData, TurnEvent } from "./events.ts";
import { LIMITS } from "./limits.ts";
import { reduceBlock } from "./reduce-block.ts";

export function startTurn(start: EventData<"turn_start">): Turn {
  return { ...start, status: "running", parts: [] };
}

/**
 * The turn after one more event. The server builds its snapshots with this and the client its
 * view, so the two cannot disagree. Parts that did not change keep their identity.
 */
export function reduceTurn(turn: Turn, event: TurnEvent): Turn {
  if (event.type === "status") return { ...turn, activity: event.data.text };
  if (event.type === "sources") {
    const all = [...(turn.sources ?? []), ...event.data.sources];
    const distinct = new Map(all.map((source) => [source.url, source]));
    return { ...turn, sources: [...distinct.values()].slice(0, LIMITS.sourcesPerTurn) };
  }
  if (event.type === "turn_end") {
    return { ...turn, activity: undefined, status: event.data.reason, error: event.data.error };
  }
  return { ...turn, activity: undefined, parts: reduceParts(turn.parts, event) };
}

type PartEvent = Exclude<TurnEvent, { type: "status" | "sources" | "turn_end" }>;

function reduceParts(parts: Part[], { type, data }: PartEvent): Part[] {
  switch (type) {
    case "text": {
      const last = parts.at(-1);
      return last?.type === "text"
        ? parts.with(-1, { type: "text", text: last.text + data.text })
        : [...parts, { type: "text", text: data.text }];
    }
    case "block":
      return reduceBlock(parts, data);
    case "widget_start":
      return [...parts, { type: "widget", status: "streaming", code: "", ...data }];
    case "widget_delta":
      return changeWidget(parts, data.id, (part) =>
        part.status === "streaming" ? { ...part, code: part.code + data.code } : part,
      );
    case "widget_end":
      return changeWidget(parts, data.id, (part) =>
        data.status === "ready" ? { type: "widget", ...data } : cutOff(part),
      );
    case "widget_broken":
      return changeWidget(parts, data.id, (part) => ({ ...part, broken: true }));
  }
}

/** A widget that was cut off keeps what it had. An empty one goes. */
function cutOff(part: WidgetPart): WidgetPart | undefined {
  if (part.status !== "streaming" || !part.code.trim()) return undefined;
  const { id, url, title, code } = part;
  return { type: "widget", status: "failed", id, url, title, code };
}

function changeWidget(
  parts: Part[],
  id: string,
  change: (part: WidgetPart) => WidgetPart | undefined,
): Part[] {
  const index = parts.findLastIndex((part) => part.type === "widget" && part.id === id);
  const part = parts[index];
  if (part?.type !== "widget") return parts;
  const changed = change(part);
  return changed ? parts.with(index, changed) : parts.toSpliced(index, 1);
}
