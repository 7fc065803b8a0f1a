import type { Conversation, Part, WidgetSummary } from "../protocol/conversation.ts";
import { reduceTurn, startTurn } from "../protocol/reduce.ts";
import { turnNamedBy } from "../protocol/reduce-block.ts";
import type { RenderReport } from "../protocol/requests.ts";
import type { ReceivedEvent } from "./read-events.ts";

export function isRunning(conversation: Conversation | undefined): boolean {
  return conversation?.turns.at(-1)?.status === "running";
}

/** The conversation after one more event. Turns that did not change keep their identity. */
export function reduceConversation(before: Conversation, event: ReceivedEvent): Conversation {
  if (event.type === "reset") return event.data;
  const after = { ...before, eventId: event.id ?? before.eventId };
  if (event.type === "turn_start") {
    return { ...after, turns: [...before.turns, startTurn(event.data)] };
  }
  const turn = before.turns.at(-1);
  if (turn) after.turns = before.turns.with(-1, reduceTurn(turn, event));
  if (event.type === "block") {
    const holder = turnNamedBy(event.data);
    after.turns = after.turns.map((one) =>
      one.id === holder && holder !== turn?.id ? reduceTurn(one, event) : one,
    );
  }
  if (event.type !== "widget_end" || event.data.status !== "ready") return after;
  const { widget: id, title, version } = event.data;
  return withWidget(after, { id, title, version, versions: version });
}

export function withWidget(conversation: Conversation, widget: WidgetSummary): Conversation {
  const others = conversation.widgets.filter(({ id }) => id !== widget.id);
  return { ...conversation, widgets: [...others, widget] };
}

/** Notes what this browser saw, as the server will when the report reaches it. */
export function withReport(conversation: Conversation, report: RenderReport): Conversation {
  const isCall = (part: Part) => part.type === "widget" && part.id === report.call;
  const seen = { height: report.height, broken: report.errors.length > 0 };
  const turns = conversation.turns.map((turn) =>
    turn.parts.some(isCall)
      ? { ...turn, parts: turn.parts.map((part) => (isCall(part) ? { ...part, ...seen } : part)) }
      : turn,
  );
  return { ...conversation, turns };
}
