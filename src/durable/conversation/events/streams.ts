import type { Conversation } from "../../../protocol/conversation.ts";
import { confirmAccess } from "../../tenant/policy.ts";
import type { TurnRunner } from "../turn/runner.ts";
import type { TurnRecord } from "../turn/turns.ts";
import type { Viewer } from "../viewer.ts";
import { afterTurn, type Broadcast } from "./broadcast.ts";
import { encodeEvent, type Reader } from "./subscriber.ts";

/** What a stream of events is opened on, and for whom. */
interface StreamSource extends Reader {
  broadcast: Broadcast;
  snapshot(): Conversation;
  /** The id of the turn that is running. */
  running: number | undefined;
}

export function sourceFor(runner: TurnRunner, viewer: Viewer): StreamSource {
  const { state } = runner;
  state.ensureExists();
  return {
    broadcast: state.broadcast,
    snapshot: () => state.snapshot(viewer, runner.live?.turn),
    running: runner.live?.turn.id,
    reports: viewer.reports ?? false,
    confirmAccess: () => confirmAccess(state.env, state.about.owner.tenant, viewer.grounds),
  };
}

/** All that follows an event, up to the end of a turn. With no id, it begins with a snapshot. */
export function streamAfter(source: StreamSource, id: string | undefined): ReadableStream {
  const backlog = source.broadcast.eventsAfter(id) ?? [resetOf(source)];
  const missedTheEnd = source.running === undefined && id !== undefined && backlog.length > 0;
  return missedTheEnd ? closed(backlog) : source.broadcast.subscribe(backlog, source);
}

/** One turn from its beginning, or from a snapshot if its events are no longer held. */
export function streamOfTurn(source: StreamSource, { turn, usage }: TurnRecord): ReadableStream {
  const beginning = afterTurn(turn.id - 1);
  if (turn.status === "running") return streamAfter(source, beginning);

  const end = afterTurn(turn.id);
  const held = source.broadcast.position === end && source.broadcast.eventsAfter(beginning);
  if (held) return closed(held);
  const data = { reason: turn.status, usage, error: turn.error };
  return closed([resetOf(source), encodeEvent(end, { type: "turn_end", data })]);
}

function resetOf(source: StreamSource): Uint8Array {
  const data = source.snapshot();
  return encodeEvent(data.eventId, { type: "reset", data });
}

function closed(events: Uint8Array[]): ReadableStream {
  return new Blob(events).stream();
}
