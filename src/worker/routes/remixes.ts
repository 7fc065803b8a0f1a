import * as z from "zod";
import { conversationOf, userOf } from "../../durable/addresses.ts";
import { chooseModel, modelsOf } from "../../durable/models.ts";
import { settingsOf } from "../../durable/settings.ts";
import { documentKey } from "../../durable/share/published.ts";
import { ConversationSummary } from "../../protocol/conversation.ts";
import { notFound, VitrineError } from "../../protocol/errors.ts";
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
    if ((policy.mode ?? settingsOf(c.env).MODE) === "components") {
      throw new VitrineError("forbidden", "Widgets are turned off here.");
    }
    const model = chooseModel(modelsOf(c.env, policy), undefined);
    const { id } = await userOf(c.env, principal).createConversation(principal, model);
    return c.json(await conversationOf(c.env, principal, id).remix(link.title, code), 200);
  },
);
