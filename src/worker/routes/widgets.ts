import { WidgetVersion } from "../../protocol/conversation.ts";
import { QueryCall } from "../../protocol/declared-queries.ts";
import { QueryResult } from "../../protocol/query.ts";
import { RestoreRequest } from "../../protocol/requests.ts";
import { conversationIn, VersionQuery, viewerOf, WidgetParams } from "../conversation-access.ts";
import { createRouter, givesJson, takesJson } from "../router.ts";

export const widgets = createRouter();

widgets.openapi(
  {
    method: "get",
    path: "/conversations/{id}/widgets/{widget}",
    summary: "Read a widget",
    request: { params: WidgetParams, query: VersionQuery },
    responses: givesJson(WidgetVersion, "The current version or the one named, with a fresh URL."),
  },
  async (c) => {
    const { widget } = c.req.valid("param");
    const { version } = c.req.valid("query");
    return c.json(await conversationIn(c).widget(widget, version, viewerOf(c)), 200);
  },
);

widgets.openapi(
  {
    method: "post",
    path: "/conversations/{id}/widgets/{widget}/restore",
    summary: "Make an earlier version current",
    request: { params: WidgetParams, body: takesJson(RestoreRequest) },
    responses: givesJson(WidgetVersion, "That version. The model is told in the next turn."),
  },
  async (c) => {
    const { widget } = c.req.valid("param");
    const { version } = c.req.valid("json");
    return c.json(await conversationIn(c).restore(widget, version, viewerOf(c)), 200);
  },
);

widgets.openapi(
  {
    method: "post",
    path: "/conversations/{id}/widgets/{widget}/queries",
    summary: "Run one of a widget's declared queries",
    request: { params: WidgetParams, query: VersionQuery, body: takesJson(QueryCall) },
    responses: givesJson(QueryResult, "Its result, from the files as they are now."),
  },
  async (c) => {
    const { widget } = c.req.valid("param");
    const { version } = c.req.valid("query");
    return c.json(await conversationIn(c).runQuery(widget, version, c.req.valid("json")), 200);
  },
);
