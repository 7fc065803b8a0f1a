import * as z from "zod";
import { chooseModel, modelsOf } from "../../durable/models.ts";
import { Conversation, ConversationSummary } from "../../protocol/conversation.ts";
import { ConversationPage, ConversationRequest, RenameRequest } from "../../protocol/requests.ts";
import {
  ConversationParams,
  conversationIn,
  IdempotencyHeaders,
  ownUser,
  viewerOf,
} from "../conversation-access.ts";
import { allowEmptyBody, createRouter, givesJson, givesNothing, takesJson } from "../router.ts";

const Cursor = z.string().regex(/^\d{1,16}-\w{1,64}$/, "must be the `next` of an earlier page");

const NewConversation = ConversationSummary.extend({ model: Conversation.shape.model });

export const conversations = createRouter();

conversations.openapi(
  {
    method: "post",
    path: "/conversations",
    summary: "Begin a conversation",
    middleware: allowEmptyBody,
    request: {
      headers: IdempotencyHeaders,
      body: { ...takesJson(ConversationRequest), required: false },
    },
    responses: givesJson(NewConversation, "The new, empty conversation."),
  },
  async (c) => {
    const { principal } = c.var;
    const model = chooseModel(modelsOf(c.env, c.var.policy), c.req.valid("json").model);
    const key = c.req.valid("header")["idempotency-key"];
    const user = ownUser(c);
    const summary = await (key
      ? user.createOnce(principal, model, key)
      : user.createConversation(principal, model));
    return c.json({ ...summary, model: model.id }, 200);
  },
);

conversations.openapi(
  {
    method: "get",
    path: "/conversations",
    summary: "List your conversations",
    request: { query: z.object({ cursor: Cursor.optional() }) },
    responses: givesJson(ConversationPage, "One page of them."),
  },
  async (c) => {
    const { cursor } = c.req.valid("query");
    return c.json(await ownUser(c).listConversations(cursor), 200);
  },
);

conversations.openapi(
  {
    method: "get",
    path: "/conversations/{id}",
    summary: "Read a conversation",
    request: { params: ConversationParams },
    responses: givesJson(Conversation, "All of it, ready to draw."),
  },
  async (c) => c.json(await conversationIn(c).read(viewerOf(c)), 200),
);

conversations.openapi(
  {
    method: "patch",
    path: "/conversations/{id}",
    summary: "Rename a conversation",
    request: { params: ConversationParams, body: takesJson(RenameRequest) },
    responses: givesJson(ConversationSummary, "The conversation under its new title."),
  },
  async (c) => c.json(await conversationIn(c).rename(c.req.valid("json").title), 200),
);

conversations.openapi(
  {
    method: "delete",
    path: "/conversations/{id}",
    summary: "Delete a conversation",
    request: { params: ConversationParams },
    responses: givesNothing("It is gone, with its widgets and their storage."),
  },
  async (c) => {
    await ownUser(c).deleteConversation(c.req.valid("param").id);
    return c.body(null, 204);
  },
);
