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
  await state.requireWidgets();
  await state.footprint.ensureRoom();
  state.ensureExists();
  const id = await addVersion(state, change, viewer).catch((error) => {
    throw error instanceof ToolError ? new VitrineError("invalid_request", error.message) : error;
  });
  return versionOf(state, id, undefined, viewer);
}

async function addVersion(
  state: ConversationState,
  change: GuestChange,
  viewer: Viewer,
): Promise<string> {
  const code = await codeAfter(state, change);
  const isFirst = "code" in change && state.widgets.all().length === 0;
  const { title } = isFirst ? change : guestWidgetOf(state);
  const listedAs = isFirst ? change.listedAs : title;
  return addGivenVersion(state, { type: "mcp", title, code, listedAs }, viewer);
}

async function codeAfter(state: ConversationState, change: GuestChange): Promise<string> {
  if ("code" in change) return checkCode(change.code);
  const { id: widget, version } = guestWidgetOf(state);
  return checkCode(applyEdits(await state.documents.read({ widget, version }), change.edits));
}
