import type { WidgetSummary } from "../../protocol/conversation.ts";
import { StorageScope } from "../../protocol/storage.ts";
import { type Pieces, streamOf, withList } from "../json-stream.ts";
import type { ConversationState } from "./state.ts";

/** A conversation for its owner to keep. It holds one widget's data in memory at a time. */
export function exportConversation(state: ConversationState): ReadableStream<Uint8Array> {
  const fields = { ...state.summary, model: state.about.model.id, turns: state.turns.all() };
  const widgets = state.widgets.all();
  return streamOf(withList(fields, "widgets", widgets, (widget) => exportWidget(state, widget)));
}

function exportWidget(state: ConversationState, { versions, ...widget }: WidgetSummary): Pieces {
  const storage = StorageScope.options.map((scope) => {
    const { entries = [] } = state.widgetStorage.call(widget.id, { op: "entries", scope });
    return [scope, Object.fromEntries(entries)];
  });
  const numbers = Array.from({ length: versions }, (_, index) => index + 1);
  const fields = { ...widget, storage: Object.fromEntries(storage) };
  return withList(fields, "versions", numbers, async (version) => {
    const code = await state.documents.read({ widget: widget.id, version });
    return [JSON.stringify({ version, code })];
  });
}
