import type { Message } from "../../../protocol/conversation.ts";
import type { TurnRequest } from "../../../protocol/requests.ts";
import { clip } from "../../../protocol/text.ts";
import { actionMessage } from "../blocks.ts";
import type { ConversationState } from "../state.ts";

const TITLE_CHARS = 60;

/** A widget is named by what we stored of it, never by what its frame claims. */
export function messageOf(request: TurnRequest, state: ConversationState): Message {
  if ("retry" in request) return { type: "retry" };
  if ("action" in request) return actionMessage(request.action, state);
  if (!("widget" in request)) return { type: "text", text: request.text };
  const { id: widget, title } = state.widgets.get(request.widget);
  if ("text" in request) return { type: "widget_prompt", widget, title, text: request.text };
  if ("errors" in request) return { type: "fix", widget, title, errors: request.errors };
  return { type: "widget_data", widget, title, data: request.data };
}

/** The title that a conversation takes from its first message. */
export function titleFrom(message: Message): string {
  return "text" in message ? clip(message.text.trim().replace(/\s+/g, " "), TITLE_CHARS) : "";
}
