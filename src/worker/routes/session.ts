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
    const models = modelsOf(c.env, c.var.policy).map(({ id, name }) => ({ id, name }));
    const { tenant: id, user, role } = c.var.principal;
    const { name, brand, sharing } = c.var.policy;
    const caller = { user, role, via: c.var.credential.via, tenant: { id, name, brand, sharing } };
    return c.json({ ...caller, scripted: settingsOf(c.env).SCRIPTED, models }, 200);
  },
);
