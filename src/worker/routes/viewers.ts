import * as z from "zod";
import { shareOf } from "../../durable/addresses.ts";
import { digestOf } from "../../durable/secrets.ts";
import { QueryCall } from "../../protocol/declared-queries.ts";
import { QueryResult } from "../../protocol/query.ts";
import { SharedWidget, ViewerSecret } from "../../protocol/shares.ts";
import { StorageCall, StorageResult } from "../../protocol/storage.ts";
import { limitBody, secureApi } from "../guards.ts";
import { shareWithListedOrigins } from "../identity/origins.ts";
import { sharedWidgetOf, widgetLinkIn } from "../links/lookup.ts";
import { type AppContext, createRouter, failure, givesJson, takesJson } from "../router.ts";

const params = z.object({ id: z.string() });
const headers = z.object({ "vitrine-viewer": ViewerSecret });

const asViewer = { method: "post" as const, middleware: [secureApi, limitBody] };

/** The object of the link that the path names, and the name that it knows this viewer by. */
async function visitIn(c: AppContext, secret: string) {
  const { link } = await widgetLinkIn(c);
  return { link: shareOf(c.env, link.id), viewer: digestOf(secret) };
}

/** What a link's page calls. These need no account, and read no cookie. */
export const viewers = createRouter();

// A chat that is embedded in another site reads the totals of its owner's polls.
viewers.use("/:id/widget/*", shareWithListedOrigins);
viewers.use("/:id/storage/*", shareWithListedOrigins);

viewers.openapi(
  {
    method: "get",
    path: "/{id}/widget",
    summary: "Read a link's widget",
    middleware: secureApi,
    request: { params },
    responses: givesJson(SharedWidget, "The widget, with a fresh URL."),
  },
  async (c) => c.json(sharedWidgetOf(c, await widgetLinkIn(c)), 200),
);

viewers.openapi(
  {
    ...asViewer,
    path: "/{id}/storage",
    summary: "Make a call on a link's storage, as a viewer",
    request: { params, headers, body: takesJson(StorageCall) },
    responses: givesJson(StorageResult, "The call's result."),
  },
  async (c) => {
    const { link, viewer } = await visitIn(c, c.req.valid("header")["vitrine-viewer"]);
    return c.json(await link.call(viewer, c.req.valid("json")), 200);
  },
);

viewers.openapi(
  {
    ...asViewer,
    path: "/{id}/queries",
    summary: "Run one of a link's declared queries, as a viewer",
    request: { params, headers, body: takesJson(QueryCall) },
    responses: givesJson(QueryResult, "Its result, from the data as it was when shared."),
  },
  async (c) => {
    const { link, viewer } = await visitIn(c, c.req.valid("header")["vitrine-viewer"]);
    return c.json(await link.query(viewer, c.req.valid("json")), 200);
  },
);

viewers.openapi(
  {
    method: "get",
    path: "/{id}/changes",
    summary: "Hear of changes to a link's shared keys and tallies",
    request: {
      params,
      headers: z.object({
        upgrade: z.string().regex(/^websocket$/i, "must be websocket"),
        // The only header that a browser lets a socket set. A URL would end up in logs.
        "sec-websocket-protocol": ViewerSecret,
      }),
    },
    responses: { 101: { description: "A WebSocket, which sends changes in batches." }, ...failure },
  },
  async (c) => {
    const secret = c.req.valid("header")["sec-websocket-protocol"];
    const { link, viewer } = await visitIn(c, secret);
    const upgrade = new Request(`https://link/${viewer}`, { headers: { Upgrade: "websocket" } });
    const answer = await link.fetch(upgrade);
    if (!answer.webSocket) return answer;
    const agreed = { "Sec-WebSocket-Protocol": secret };
    return new Response(null, { status: 101, webSocket: answer.webSocket, headers: agreed });
  },
);
