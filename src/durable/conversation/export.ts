import { StringDecoder } from "node:string_decoder";
import type { WidgetSummary } from "../../protocol/conversation.ts";
import { StorageScope } from "../../protocol/storage.ts";
import { listOf, type Pieces, streamOf, withFields, withList } from "../json-stream.ts";
import type { ConversationState } from "./state.ts";

/** A conversation for its owner to keep. It holds one widget's data in memory at a time. */
export function exportConversation(state: ConversationState): ReadableStream<Uint8Array> {
  const fields = { ...state.summary, model: state.about.model.id, turns: state.turns.all() };
  const widgets = state.widgets.all();
  return streamOf(
    withFields(fields, {
      files: exportFiles(state),
      widgets: listOf(widgets, (widget) => exportWidget(state, widget)),
    }),
  );
}

async function* exportFiles({ files }: ConversationState): AsyncGenerator<string | Uint8Array> {
  yield* listOf(await files.all(), async ({ id, name, mediaType, revision }) =>
    withFields({ id, name, mediaType }, { base64: quotedBase64(await files.original(revision)) }),
  );
}

async function* quotedBase64({ body }: R2ObjectBody): AsyncGenerator<string> {
  // It holds back the bytes that do not yet make a whole group.
  const encoder = new StringDecoder("base64");
  yield '"';
  for await (const bytes of body) yield encoder.write(Buffer.from(bytes));
  yield `${encoder.end()}"`;
}

function exportWidget(state: ConversationState, { versions, ...widget }: WidgetSummary): Pieces {
  const storage = StorageScope.options.map((scope) => {
    const { entries = [] } = state.callStorage(widget.id, { op: "entries", scope });
    return [scope, Object.fromEntries(entries)];
  });
  const numbers = Array.from({ length: versions }, (_, index) => index + 1);
  const fields = { ...widget, storage: Object.fromEntries(storage) };
  return withList(fields, "versions", numbers, async (version) => {
    const code = await state.documents.read({ widget: widget.id, version });
    return [JSON.stringify({ version, code })];
  });
}
