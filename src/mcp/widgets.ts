// A request says nothing of the chat that it comes from. So each widget has a conversation to
// itself, whose id the model hands back, and no title can ever overwrite another chat's widget.
import * as z from "zod";
import { conversationOf, userOf } from "../durable/addresses.ts";
import { VitrineError } from "../protocol/errors.ts";
import type { Caller } from "./caller.ts";

export const WidgetId = z
  .string()
  .regex(/^\w{0,64}$/, "must be the id from an earlier result")
  .describe("The widget's id, from the result of show_widget.");

/** Tells it from the user's own chats, in their list and in a search by title. */
export const listedTitle = (title: string): string => `${title} (MCP)`;

/** A title will do in place of an id only while it can mean nothing else. */
export async function widgetNamed(
  { env, principal }: Caller,
  { id: given, title = "" }: { id?: string; title?: string },
) {
  if (!given && !title) throw new VitrineError("invalid_request", "Pass the widget's id or title.");
  const [id, rival] = given ? [given] : await userOf(env, principal).titled(listedTitle(title));
  if (!id || rival) {
    const problem = rival ? "Several widgets have" : "No widget has";
    const message = `${problem} the title ${JSON.stringify(title)}. Pass the id from the result of show_widget.`;
    throw new VitrineError("invalid_request", message);
  }
  return { id, conversation: conversationOf(env, principal, id) };
}
