import { ToolError } from "../../../agent/tool.ts";
import { applyEdits, type Edit } from "../../../agent/widgets/edits.ts";
import { checkCode } from "../../../agent/widgets/publish.ts";
import type { WidgetSummary, WidgetVersion } from "../../../protocol/conversation.ts";
import { notFound, VitrineError } from "../../../protocol/errors.ts";
import type { ConversationState } from "../state.ts";
import type { TurnRunner } from "../turn/runner.ts";
import type { Viewer } from "../viewer.ts";
import { versionOf } from "./calls.ts";
import { addGivenVersion } from "./given-version.ts";

/** What another assistant's model asks of the widget that it keeps here. */
export type GuestChange = { title: string; listedAs: string; code: string } | { edits: Edit[] };

/** The guest's is the first. Any other was made by the user, in the app. */
export function guestWidgetOf({ widgets }: ConversationState): WidgetSummary {
  const [widget] = widgets.all();
  if (!widget) throw notFound("widget");
  return widget;
}

export async function changeAsGuest(
  runner: TurnRunner,
  change: GuestChange,
  viewer: Viewer,
): Promise<WidgetVersion> {
  runner.refuseDuringTurn("Change the widget");
  const { state } = runner;
  const id = await addVersion(state, change).finally(
    // A deletion that came meanwhile may have missed the new version's source.
    () => state.isDeleted && state.documents.deleteAll(),
  );
  const [widget] = await Promise.all([versionOf(state, id, undefined, viewer), state.tellOwner()]);
  return widget;
}

/** Makes the next version, and gives the widget's id. */
async function addVersion(state: ConversationState, change: GuestChange): Promise<string> {
  await state.requireWidgets();
  await state.footprint.ensureRoom();
  const code = await codeAfter(state, change).catch((error) => {
    throw error instanceof ToolError ? new VitrineError("invalid_request", error.message) : error;
  });
  const isFirst = "code" in change && state.widgets.all().length === 0;
  const { title } = isFirst ? change : guestWidgetOf(state);
  const widget = await addGivenVersion(state, "mcp", title, code);
  if (isFirst) state.update({ title: change.listedAs });
  await state.footprint.update().catch(console.error);
  return widget;
}

async function codeAfter(state: ConversationState, change: GuestChange): Promise<string> {
  if ("code" in change) return checkCode(change.code);
  const { id: widget, version } = guestWidgetOf(state);
  return checkCode(applyEdits(await state.documents.read({ widget, version }), change.edits));
}
