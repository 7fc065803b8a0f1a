import * as z from "zod";
import { conversationOf } from "../../durable/addresses.ts";
import { documentKey } from "../../durable/share/published.ts";
import { withWidgetConversation } from "../../durable/user/widget-conversation.ts";
import { ConversationSummary } from "../../protocol/conversation.ts";
import { notFound } from "../../protocol/errors.ts";
import { viewerOf } from "../conversation-access.ts";
import { widgetLinkIn } from "../links/lookup.ts";
import { createRouter, givesJson } from "../router.ts";

export const remixes = createRouter().openapi(
  {
    method: "post",
    path: "/shares/{id}/remix",
    summary: "Copy anyone's shared widget into a conversation of your own",
    request: { params: z.object({ id: z.string() }) },
    responses: givesJson(ConversationSummary, "The new conversation. No state is copied."),
  },
  async (c) => {
    const { link } = await widgetLinkIn(c);
    const code = await (await c.env.WIDGETS.get(documentKey(link.id)))?.text();
    if (code === undefined) throw notFound("link");
    const { principal, policy } = c.var;
    const summary = await withWidgetConversation({ env: c.env, principal, policy }, (id) =>
      conversationOf(c.env, principal, id).remix(link.title, code, viewerOf(c)),
    );
    return c.json(summary, 200);
  },
);
