import type { Turn } from "../../protocol/conversation.ts";
import type { DeclaredQueries } from "../../protocol/declared-queries.ts";
import { notFound, VitrineError } from "../../protocol/errors.ts";
import { shareableBlocks } from "../../protocol/shareable.ts";
import type { Edition } from "../share/object.ts";
import type { ConversationState } from "./state.ts";

export type ExcerptRequest =
  { widget: string; version?: number; includeState?: boolean } | { turn: number };

export interface Excerpt extends Edition {
  title: string;
  version?: number;
  queries?: DeclaredQueries;
}

/** A copy of what is to be shared. Nothing else of a conversation ever reaches a link. */
export async function excerptOf(
  state: ConversationState,
  request: ExcerptRequest,
): Promise<Excerpt> {
  await state.footprint.ensureRoom();
  if ("turn" in request) return excerptOfAnswer(state.turns.get(request.turn).turn);
  await state.requireWidgets();
  const { id, title, version } = state.widgets.get(request.widget, request.version);
  const seed = request.includeState ? state.widgetStorage.rows(id) : undefined;
  const ref = { widget: id, version };
  const declared = state.queries.of(ref);
  const queries = Object.keys(declared).length > 0 ? declared : undefined;
  return { title, version, seed, queries, document: await state.documents.read(ref) };
}

/** Prose may repeat anything that was said, and so may the conversation's title: both stay behind. */
function excerptOfAnswer(turn: Turn): Excerpt {
  if (turn.status === "running") {
    throw new VitrineError("turn_in_progress", "The answer is still being written.");
  }
  const blocks = shareableBlocks(turn);
  if (blocks.length === 0) throw notFound("answer made of blocks");
  const heading = blocks.find(({ component }) => component === "heading")?.props.text;
  return { title: String(heading ?? "Shared answer"), document: JSON.stringify(blocks) };
}
