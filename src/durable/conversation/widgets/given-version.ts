import { queriesIn } from "../../../agent/queries/markup.ts";
import { EMPTY_TALLY } from "../../../agent/turn-report.ts";
import { newCallId } from "../../../agent/widgets/publish.ts";
import type { Part, Turn } from "../../../protocol/conversation.ts";
import { newId } from "../../../protocol/ids.ts";
import { NO_USAGE } from "../../../protocol/usage.ts";
import { afterTurn } from "../events/broadcast.ts";
import type { ConversationState } from "../state.ts";
import { checkpointOf } from "../turn/checkpoint.ts";

/**
 * Makes code that no model of ours wrote the next version of the widget with this title, in a turn
 * of its own, and gives the widget's id.
 */
export async function addGivenVersion(
  state: ConversationState,
  type: "remix" | "mcp",
  title: string,
  code: string,
): Promise<string> {
  const { id = newId(12), versions = 0 } = state.widgets.find(title) ?? {};
  const ref = { widget: id, version: versions + 1 };
  await state.documents.write(ref, code);
  const parts: Part[] = [
    { type: "widget", status: "ready", id: newCallId(), url: "", title, ...ref },
  ];
  const message = { type, widget: id, title };
  const number = (state.turns.last()?.turn.id ?? 0) + 1;
  const turn: Turn = { id: number, message, startedAt: Date.now(), status: "done", parts };
  const record = {
    turn,
    checkpoint: checkpointOf(parts),
    usage: NO_USAGE,
    tally: EMPTY_TALLY,
    recoveries: 0,
    viewer: { ancestors: [], cdn: false, grounds: [] },
  };
  state.storage.transactionSync(() => {
    state.widgets.publish(ref.widget, title, ref.version, Buffer.byteLength(code));
    // They have no data here until the user attaches a file of their own.
    state.queries.save(ref, queriesIn(code).declared);
    state.turns.add(record, undefined);
    state.turns.save(record, []);
    state.update({ title: state.about.title || title, updatedAt: turn.startedAt });
  });
  // No events tell of this turn, so whoever follows comes back for a snapshot.
  state.broadcast.closeAll();
  state.broadcast.reset(() => state.snapshot(record.viewer, undefined));
  const data = { reason: "done" as const, usage: NO_USAGE };
  state.broadcast.publish({ type: "turn_end", data }, afterTurn(turn.id));
  return id;
}
