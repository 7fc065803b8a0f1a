import * as z from "zod";
import { settingsOf } from "../../durable/settings.ts";
import { createRouter, givesJson } from "../router.ts";

export const health = createRouter().openapi(
  {
    method: "get",
    path: "/health",
    summary: "Check that the service is set up and answering",
    responses: givesJson(z.object({ status: z.literal("ok") }), "It is ready."),
  },
  (c) => {
    settingsOf(c.env);
    return c.json({ status: "ok" as const }, 200);
  },
);
