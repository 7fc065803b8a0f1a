import { modelsOf } from "../../durable/models.ts";
import { settingsOf } from "../../durable/settings.ts";
import { Session } from "../../protocol/requests.ts";
import { createRouter, givesJson } from "../router.ts";

export const session = createRouter().openapi(
  {
    method: "get",
    path: "/session",
    summary: "Describe the caller",
    responses: givesJson(Session, "The caller, and what the deployment offers."),
  },
  (c) => {
    const models = modelsOf(c.env).map(({ id, name }) => ({ id, name }));
    return c.json(
      { user: c.var.principal.user, scripted: settingsOf(c.env).SCRIPTED, models },
      200,
    );
  },
);
