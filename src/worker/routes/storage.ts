import * as z from "zod";
import { notFound } from "../../protocol/errors.ts";
import { JsonValue } from "../../protocol/json.ts";
import { StorageCall, StorageKey, StorageResult, StorageScope } from "../../protocol/storage.ts";
import { conversationIn, WidgetParams } from "../conversation-access.ts";
import { createRouter, givesJson, takesJson } from "../router.ts";

const STORAGE = "/conversations/{id}/widgets/{widget}/storage";

const Stored = z.object({ value: JsonValue });
const oneKey = {
  params: WidgetParams.extend({ key: StorageKey }),
  query: z.object({ scope: StorageScope.default("personal") }),
};

export const storage = createRouter();

storage.openapi(
  {
    method: "post",
    path: STORAGE,
    summary: "Make any call on a widget's storage",
    request: { params: WidgetParams, body: takesJson(StorageCall) },
    responses: givesJson(StorageResult, "The call's result."),
  },
  async (c) => {
    const { widget } = c.req.valid("param");
    return c.json(await conversationIn(c).callStorage(widget, c.req.valid("json")), 200);
  },
);

storage.openapi(
  {
    method: "get",
    path: `${STORAGE}/{key}`,
    summary: "Read a stored value",
    request: oneKey,
    responses: givesJson(Stored, "The value."),
  },
  async (c) => {
    const { widget, key } = c.req.valid("param");
    const call = { op: "get" as const, key, ...c.req.valid("query") };
    const { value } = await conversationIn(c).callStorage(widget, call);
    if (value === undefined) throw notFound("key");
    return c.json({ value }, 200);
  },
);

storage.openapi(
  {
    method: "put",
    path: `${STORAGE}/{key}`,
    summary: "Store a value",
    request: { ...oneKey, body: takesJson(Stored) },
    responses: givesJson(Stored, "The value, now stored."),
  },
  async (c) => {
    const { widget, key } = c.req.valid("param");
    const { value } = c.req.valid("json");
    await conversationIn(c).callStorage(widget, { op: "set", key, value, ...c.req.valid("query") });
    return c.json({ value }, 200);
  },
);

storage.openapi(
  {
    method: "delete",
    path: `${STORAGE}/{key}`,
    summary: "Delete a stored value",
    request: oneKey,
    responses: givesJson(StorageResult.pick({ deleted: true }), "Whether it was there."),
  },
  async (c) => {
    const { widget, key } = c.req.valid("param");
    const call = { op: "delete" as const, key, ...c.req.valid("query") };
    return c.json(await conversationIn(c).callStorage(widget, call), 200);
  },
);
