import { accepts } from "hono/accepts";
import * as z from "zod";
import { TurnAnswer } from "../../protocol/conversation.ts";
import { RenderReport, TurnRequest } from "../../protocol/requests.ts";
import {
  ConversationParams,
  conversationIn,
  IdempotencyHeaders,
  viewerOf,
} from "../conversation-access.ts";
import {
  createRouter,
  givesEvents,
  givesEventsOrJson,
  givesNothing,
  takesJson,
} from "../router.ts";
import { answerOf } from "../turn-answer.ts";

const StreamQuery = z.object({
  reports: z
    .stringbool()
    .optional()
    .describe("Promises a render report for each widget, which the turn then waits for."),
});

const EVENT_STREAM = { "Content-Type": "text/event-stream" };

const ANSWER_TYPES = {
  header: "Accept" as const,
  supports: ["text/event-stream", "application/json"],
  default: "text/event-stream",
};

export const turns = createRouter();

turns.openapi(
  {
    method: "post",
    path: "/conversations/{id}/turns",
    summary: "Send a message",
    description: "The turn runs to its end whether or not you keep reading.",
    request: {
      params: ConversationParams,
      query: StreamQuery,
      headers: IdempotencyHeaders,
      body: takesJson(TurnRequest),
    },
    responses: givesEventsOrJson(
      TurnAnswer,
      "The turn's events, or with `Accept: application/json` the turn once it has ended.",
    ),
  },
  async (c) => {
    const key = c.req.valid("header")["idempotency-key"];
    if (accepts(c, ANSWER_TYPES) === "application/json") {
      return c.json(await answerOf(c, c.req.valid("json"), key), 200);
    }
    const viewer = viewerOf(c, c.req.valid("query").reports);
    const events = await conversationIn(c).startTurn(c.req.valid("json"), viewer, key);
    return c.body(events, 200, EVENT_STREAM);
  },
);

turns.openapi(
  {
    method: "get",
    path: "/conversations/{id}/events",
    summary: "Follow a conversation",
    request: {
      params: ConversationParams,
      query: StreamQuery,
      headers: z.object({ "last-event-id": z.string().optional() }),
    },
    responses: givesEvents("What follows `Last-Event-ID`, to the end of the current or next turn."),
  },
  async (c) => {
    const viewer = viewerOf(c, c.req.valid("query").reports);
    const events = await conversationIn(c).follow(c.req.valid("header")["last-event-id"], viewer);
    return c.body(events, 200, EVENT_STREAM);
  },
);

turns.openapi(
  {
    method: "post",
    path: "/conversations/{id}/stop",
    summary: "Stop the running turn",
    request: { params: ConversationParams },
    responses: givesNothing("No turn is running now, and the model call is cancelled."),
  },
  async (c) => {
    await conversationIn(c).stop();
    return c.body(null, 204);
  },
);

turns.openapi(
  {
    method: "post",
    path: "/conversations/{id}/reports",
    summary: "Report how a widget rendered",
    request: { params: ConversationParams, body: takesJson(RenderReport) },
    responses: givesNothing("If the turn was waiting for it, the model gets its errors."),
  },
  async (c) => {
    await conversationIn(c).report(c.req.valid("json"));
    return c.body(null, 204);
  },
);
