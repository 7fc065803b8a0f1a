import { env } from "cloudflare:workers";
import { showWidget } from "../../scripts/scripted-model/reply.ts";
import app from "../../src/worker/index.ts";

export const ORIGIN = "https://vitrine.example";

/** The bindings as a deployment has them: credentials are required, and cookies need HTTPS. */
export const PRODUCTION = { ...env, LOCAL: undefined, ADMIN_TOKEN: "t".repeat(32) };

/** Calls the app's handler in this isolate. */
export function send(method, path, headers, body?) {
  const isJson = body && !(body instanceof FormData);
  const init = {
    method,
    headers: { ...(isJson && { "Content-Type": "application/json" }), ...headers },
    body: isJson ? JSON.stringify(body) : body,
  };
  return app.request(ORIGIN + path, init, PRODUCTION);
}

export const json = async (...input) => (await send(...input)).json();
export const bearer = (token) => ({ Authorization: `Bearer ${token}` });
const operator = bearer(PRODUCTION.ADMIN_TOKEN);

/** Each credential is given as the headers that carry it. */
export const production = {
  operator,
  async tenant() {
    const { id, apiKey } = await json("POST", "/v1/admin/tenants", operator, { name: "Acme" });
    const key = bearer(apiKey);
    return {
      id,
      key,
      user: async (user) => bearer((await json("POST", "/v1/tokens", key, { user })).token),
      async cookie(user, role) {
        const { url } = await json("POST", "/v1/tenant/invitations", key, { user, role });
        const joined = await send(
          "POST",
          "/v1/auth/join",
          {},
          { token: new URL(url).hash.slice(1) },
        );
        return { Cookie: joined.headers.get("Set-Cookie").split(";")[0] };
      },
    };
  },
};

/** A new conversation of whoever has this credential. `ask` gives a turn's events as text. */
export async function newConversation(headers) {
  const { id } = await json("POST", "/v1/conversations", headers);
  const path = `/v1/conversations/${id}`;
  const ask = async (text) => (await send("POST", `${path}/turns`, headers, { text })).text();
  return { id, path, ask };
}

/** The same, with one widget in it. */
export async function withWidget(model, headers) {
  const conversation = await newConversation(headers);
  model.enqueue([showWidget("Poll", "<p>a</p>")]);
  await conversation.ask("Show");
  const { widgets } = await json("GET", conversation.path, headers);
  return { ...conversation, widget: widgets[0].id };
}
