import { queriesIn } from "../../agent/queries/markup.ts";
import { EMPTY_TALLY } from "../../agent/turn-report.ts";
import { newCallId } from "../../agent/widgets/publish.ts";
import type { Part, Turn } from "../../protocol/conversation.ts";
import { newId } from "../../protocol/ids.ts";
import { NO_USAGE } from "../../protocol/usage.ts";
import { afterTurn } from "./broadcast.ts";
import { checkpointOf } from "./checkpoint.ts";
import type { ConversationState } from "./state.ts";

/** Opens an empty conversation with a copy of a shared widget, in a turn that calls no model. */
export async function beginWithRemix(
  state: ConversationState,
  title: string,
  code: string,
): Promise<void> {
  const ref = { widget: newId(12), version: 1 };
  await state.documents.write(ref, code);
  const parts: Part[] = [
    { type: "widget", status: "ready", id: newCallId(), url: "", title, ...ref },
  ];
  const message = { type: "remix" as const, widget: ref.widget, title };
  const turn: Turn = { id: 1, message, startedAt: Date.now(), status: "done", parts };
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
    state.update({ title });
  });
  const data = { reason: "done" as const, usage: NO_USAGE };
  state.broadcast.publish({ type: "turn_end", data }, afterTurn(turn.id));
}
