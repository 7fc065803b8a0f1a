import { queriesIn } from "../../../agent/queries/markup.ts";
import { newCallId } from "../../../agent/widgets/publish.ts";
import type { Part, Turn } from "../../../protocol/conversation.ts";
import { newId } from "../../../protocol/ids.ts";
import { NO_USAGE } from "../../../protocol/usage.ts";
import { afterTurn } from "../events/broadcast.ts";
import type { ConversationState } from "../state.ts";
import { newRecord } from "../turn/turns.ts";
import type { Viewer } from "../viewer.ts";

/** Code that no model of ours wrote. */
interface GivenVersion {
  type: "remix" | "mcp";
  title: string;
  code: string;
  /** The conversation's title, if it has none yet. */
  listedAs: string;
}

/** Makes it the next version of the widget with its title, in a turn of its own. Gives the id. */
export async function addGivenVersion(
  state: ConversationState,
  { type, title, code, listedAs }: GivenVersion,
  viewer: Viewer,
): Promise<string> {
  // They have no data here until the user attaches a file of their own.
  const { declared } = queriesIn(code);
  const { id = newId(12), versions = 0 } = state.widgets.find(title) ?? {};
  const ref = { widget: id, version: versions + 1 };
  await state.documents.write(ref, code);
  // A deletion that came meanwhile may have missed the new source.
  if (state.isDeleted) await state.documents.deleteAll();
  state.ensureExists();

  const part: Part = { type: "widget", status: "ready", id: newCallId(), url: "", title, ...ref };
  const turn: Turn = {
    id: state.turns.lastId + 1,
    message: { type, widget: id, title },
    startedAt: Date.now(),
    status: "done",
    parts: [part],
  };
  state.storage.transactionSync(() => {
    state.widgets.publish(id, title, ref.version, Buffer.byteLength(code));
    state.queries.save(ref, declared);
    state.turns.add(newRecord(turn, viewer));
    state.update({ title: state.about.title || listedAs, updatedAt: turn.startedAt });
  });

  // No events tell of this turn, so whoever follows comes back for a snapshot.
  state.broadcast.closeAll();
  state.broadcast.reset(() => state.snapshot(viewer, undefined));
  const data = { reason: "done" as const, usage: NO_USAGE };
  state.broadcast.publish({ type: "turn_end", data }, afterTurn(turn.id));

  await Promise.all([state.tellOwner(), state.footprint.update().catch(console.error)]);
  return id;
}
