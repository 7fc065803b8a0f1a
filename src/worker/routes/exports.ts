import { create as attachment } from "content-disposition";
import * as z from "zod";
import { exportOf } from "../../durable/user/export.ts";
import { Time } from "../../protocol/fields.ts";
import { UserId } from "../../protocol/members.ts";
import { Share } from "../../protocol/shares.ts";
import { actorOf, ownTenant } from "../identity/admin.ts";
import { type AppContext, createRouter, givesJson } from "../router.ts";

const responses = givesJson(
  z.object({
    user: z.string(),
    exportedAt: Time,
    links: z.array(Share),
    conversations: z.array(z.looseObject({})),
  }),
  "Every link and conversation, with each version and the storage of its widgets. It is streamed.",
);

async function download(c: AppContext, user: string): Promise<never> {
  await ownTenant(c).noteExport(actorOf(c), user);
  // The route's type asks for parsed JSON, which a stream is not.
  return c.body(exportOf(c.env, { tenant: c.var.principal.tenant, user }), 200, {
    "Content-Type": "application/json",
    "Content-Disposition": attachment("vitrine-export.json"),
  }) as never;
}

export const dataExports = createRouter();

dataExports.openapi(
  { method: "get", path: "/export", summary: "Download your data", responses },
  (c) => download(c, c.var.principal.user),
);

dataExports.openapi(
  {
    method: "get",
    path: "/tenant/members/{user}/export",
    summary: "Download a member's data",
    request: { params: z.object({ user: UserId }) },
    responses,
  },
  (c) => download(c, c.req.valid("param").user),
);
