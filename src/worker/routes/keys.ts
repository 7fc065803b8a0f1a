import * as z from "zod";
import { KeyList, KeyRequest, NewKey } from "../../protocol/credentials.ts";
import { actorOf, ownTenant } from "../identity/admin.ts";
import { createRouter, givesJson, givesNothing, takesJson } from "../router.ts";

export const keys = createRouter();

keys.openapi(
  {
    method: "get",
    path: "/tenant/keys",
    summary: "List your tenant's API keys",
    responses: givesJson(KeyList, "All of them, without their secrets."),
  },
  async (c) => c.json({ keys: await ownTenant(c).keys() }, 200),
);

keys.openapi(
  {
    method: "post",
    path: "/tenant/keys",
    summary: "Make an API key",
    request: { body: takesJson(KeyRequest) },
    responses: givesJson(NewKey, "The key. Only its digest is kept."),
  },
  async (c) => c.json(await ownTenant(c).createKey(actorOf(c), c.req.valid("json")), 200),
);

keys.openapi(
  {
    method: "delete",
    path: "/tenant/keys/{id}",
    summary: "Revoke an API key",
    request: { params: z.object({ id: z.string() }) },
    responses: givesNothing("It ends within a minute, with the tokens that it was traded for."),
  },
  async (c) => {
    await ownTenant(c).revokeKey(actorOf(c), c.req.valid("param").id);
    return c.body(null, 204);
  },
);
