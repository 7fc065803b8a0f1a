import { settingsOf } from "../../durable/settings.ts";
import { Token, TokenRequest } from "../../protocol/credentials.ts";
import { VitrineError } from "../../protocol/errors.ts";
import { ownTenant } from "../identity/admin.ts";
import { signToken } from "../identity/tokens.ts";
import { createRouter, givesJson, takesJson } from "../router.ts";

export const tokens = createRouter().openapi(
  {
    method: "post",
    path: "/tokens",
    summary: "Trade an API key for a user's token",
    description: "The user becomes a member. The token ends early if they or the key are removed.",
    request: { body: takesJson(TokenRequest) },
    responses: givesJson(Token, "A bearer token with a member's rights."),
  },
  async (c) => {
    const { via, grounds } = c.var.credential;
    if (via !== "key") throw new VitrineError("forbidden", "This takes a tenant's API key.");
    const { user, ttlSeconds } = c.req.valid("json");
    const member = await ownTenant(c).admit(user);
    const claims = { tenant: c.var.principal.tenant, user, grounds: [member.id, ...grounds] };
    return c.json(await signToken(settingsOf(c.env), "token", claims, ttlSeconds), 200);
  },
);
