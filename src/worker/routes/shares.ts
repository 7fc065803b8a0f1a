import * as z from "zod";
import { shareOf } from "../../durable/addresses.ts";
import { VitrineError } from "../../protocol/errors.ts";
import { Share, ShareChange, SharePage, ShareRequest } from "../../protocol/shares.ts";
import { ownUser } from "../conversation-access.ts";
import { givesCsv, sendCsv } from "../csv.ts";
import { actorOf } from "../identity/admin.ts";
import { ownOrigin } from "../identity/origins.ts";
import {
  type AppContext,
  createRouter,
  givesJson,
  givesNothing,
  NumberedPage,
  takesJson,
} from "../router.ts";

const params = z.object({ id: z.string() });

/** The object of the link that the path names, which must be the caller's. */
async function ownLinkIn(c: AppContext) {
  const { id } = await ownUser(c).link(c.req.param("id") ?? "");
  return shareOf(c.env, id);
}

/** What an owner does with their links. */
export const shares = createRouter();

shares.openapi(
  {
    method: "post",
    path: "/shares",
    summary: "Make a public link",
    request: { body: takesJson(ShareRequest) },
    responses: givesJson(Share, "The new link. It shows a copy, until you update it."),
  },
  async (c) => {
    if (!c.var.policy.sharing) {
      throw new VitrineError("forbidden", "Your organisation does not allow public links.");
    }
    return c.json(await ownUser(c).createLink(c.req.valid("json"), ownOrigin(c)), 200);
  },
);

shares.openapi(
  {
    method: "get",
    path: "/shares",
    summary: "List your links",
    request: {
      query: NumberedPage.extend({ conversation: z.string().optional() }),
    },
    responses: givesJson(SharePage, "One page of them, expired ones included."),
  },
  async (c) => c.json(await ownUser(c).listLinks(c.req.valid("query")), 200),
);

shares.openapi(
  {
    method: "patch",
    path: "/shares/{id}",
    summary: "Update, freeze or extend a link",
    request: { params, body: takesJson(ShareChange) },
    responses: givesJson(Share, "The link, at the same URL."),
  },
  async (c) =>
    c.json(await ownUser(c).changeLink(c.req.valid("param").id, c.req.valid("json")), 200),
);

shares.openapi(
  {
    method: "delete",
    path: "/shares/{id}",
    summary: "Revoke a link",
    request: { params },
    responses: givesNothing("It is gone for good, with all that its viewers stored."),
  },
  async (c) => {
    const { id } = c.req.valid("param");
    await ownUser(c).revokeLink(id, { actor: actorOf(c), action: "link.revoked" });
    return c.body(null, 204);
  },
);

shares.openapi(
  {
    method: "get",
    path: "/shares/{id}/results",
    summary: "Download a link's results",
    request: { params },
    responses: givesCsv("The totals of its tallies, and its shared keys."),
  },
  async (c) => sendCsv(c, "results.csv", await (await ownLinkIn(c)).results()),
);

shares.openapi(
  {
    method: "delete",
    path: "/shares/{id}/results",
    summary: "Reset a link",
    request: { params },
    responses: givesNothing("All that its viewers stored and answered is gone."),
  },
  async (c) => {
    await (await ownLinkIn(c)).reset();
    return c.body(null, 204);
  },
);
