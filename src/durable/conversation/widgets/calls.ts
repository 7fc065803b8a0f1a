import type { WidgetVersion } from "../../../protocol/conversation.ts";
import type { QueryCall } from "../../../protocol/declared-queries.ts";
import type { QueryResult } from "../../../protocol/query.ts";
import { queryNamed } from "../../../protocol/query-calls.ts";
import type { StorageCall, StorageResult } from "../../../protocol/storage.ts";
import type { ConversationState } from "../state.ts";
import type { Viewer } from "../viewer.ts";

/** A version with its code and a URL for this viewer. With no number, it is the current one. */
export async function versionOf(
  state: ConversationState,
  id: string,
  version: number | undefined,
  viewer: Viewer,
): Promise<WidgetVersion> {
  await state.requireWidgets();
  state.ensureExists();
  const { widgets, documents } = state;
  const widget = widgets.get(id, version);
  const ref = { widget: id, version: widget.version };
  return { ...widget, code: await documents.read(ref), url: documents.url(ref, viewer) };
}

/** A version may run only the queries that it declares. */
export async function runDeclaredQuery(
  { widgets, queries, files }: ConversationState,
  widget: string,
  version: number | undefined,
  call: QueryCall,
): Promise<QueryResult> {
  const declared = queries.of({ widget, version: widgets.get(widget, version).version });
  return files.query(queryNamed(declared, call.name), { params: call.params });
}

/** What a widget stores counts against its owner's limit. */
export async function callStorage(
  state: ConversationState,
  widget: string,
  call: StorageCall,
): Promise<StorageResult> {
  if (call.op === "set") await state.footprint.ensureRoom();
  state.ensureExists();
  const result = state.callStorage(widget, call);
  if (call.op === "set" || call.op === "delete") {
    await state.footprint.update().catch(console.error);
  }
  return result;
}
