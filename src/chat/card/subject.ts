import type { WidgetPart, WidgetSummary } from "../../protocol/conversation.ts";
import { type Card, isUnreported, type ReadyCall, readyCalls } from "./arrange.ts";

/** What a card's frame should hold. */
export type Subject =
  | { type: "unfinished"; call: Exclude<WidgetPart, ReadyCall> }
  | {
      type: "version";
      widget: string;
      version: number;
      /** The call that made it, if this card holds that call. */
      call?: ReadyCall;
      /** The server is waiting to hear how it renders. With errors, it gives way to a good one. */
      onTrial: boolean;
    };

interface Circumstances {
  running: boolean;
  /** The widget as it is now, if this is its newest card. */
  summary?: WidgetSummary;
  /** The version that the reader stepped to. */
  picked?: number;
}

export function subjectOf(card: Card, circumstances: Circumstances): Subject | undefined {
  const { running, summary, picked } = circumstances;
  const ready = readyCalls(card);
  const best = ready.findLast((call) => !call.broken) ?? ready.at(-1);
  if (!best) {
    // An edit streams no code, so it has nothing to show until it is done.
    const call = card.calls.findLast((call) => call.status !== "ready");
    return call && !(call.status === "streaming" && call.edits)
      ? { type: "unfinished", call }
      : undefined;
  }

  const trial = running ? ready.find(isUnreported) : undefined;
  const restored = summary && summary.version !== summary.versions ? summary.version : undefined;
  const version = trial?.version ?? picked ?? restored ?? best.version;
  const call = ready.find((call) => call.version === version);
  return { type: "version", widget: best.widget, version, call, onTrial: trial !== undefined };
}

/** Equal for subjects that ask the same of the frame. */
export function subjectKey(subject: Subject | undefined): string {
  if (subject?.type === "version") return `${subject.version} ${subject.onTrial}`;
  return `${subject?.call.id} ${subject?.call.status}`;
}
