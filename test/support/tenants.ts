import { apiOf } from "./api.ts";

export const ADMIN_TOKEN = "the operator's token in tests, of a fit length";

export const bearer = (token) => ({ Authorization: `Bearer ${token}` });

/** The cookies that a response sets, as a request header. */
export const cookiesOf = (response) => ({
  Cookie: response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; "),
});

export const operatorOf = (service) => apiOf(service, bearer(ADMIN_TOKEN));

/** A new tenant of a service that was started with `ADMIN_TOKEN`. `admin` uses its first key. */
export async function createTenant(service, request = {}) {
  const body = { name: "Acme", ...request };
  const { id, apiKey } = await operatorOf(service).json("POST", "/v1/admin/tenants", body);
  const admin = apiOf(service, bearer(apiKey));
  const token = async (user, more?) =>
    (await admin.json("POST", "/v1/tokens", { user, ...more })).token;
  const invite = async (user, role?) =>
    (await admin.json("POST", "/v1/tenant/invitations", { user, role })).url;
  return {
    id,
    apiKey,
    admin,
    token,
    invite,
    user: async (user) => apiOf(service, bearer(await token(user))),
    /** Follows a new invitation, and returns the cookie. */
    async signIn(user, role?) {
      const token = new URL(await invite(user, role)).hash.slice(1);
      return cookiesOf(await apiOf(service).send("POST", "/v1/auth/join", { token }));
    },
    settings: (change) => admin.send("PATCH", "/v1/tenant/settings", change),
  };
}
