import * as z from "zod";
import { DOCUMENT_POLICY, drawDocument } from "../../components/document.ts";
import { ConversationParams, conversationIn } from "../conversation-access.ts";
import { createRouter, givesHtml } from "../router.ts";

export const answers = createRouter();

answers.openapi(
  {
    method: "get",
    path: "/conversations/{id}/turns/{turn}/html",
    summary: "Render an answer as static HTML",
    request: { params: ConversationParams.extend({ turn: z.coerce.number().int().positive() }) },
    responses: givesHtml("One page with the answer's blocks and prose, and no script."),
  },
  async (c) => {
    const { title, parts } = await conversationIn(c).answer(c.req.valid("param").turn);
    return c.html(drawDocument(title, parts), 200, { "Content-Security-Policy": DOCUMENT_POLICY });
  },
);
