import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

/** A real provider on loopback. Any login is its own address, verified unless it says otherwise. */
export async function startProvider(redirectUri) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const settings = { issuer, clientId: "vitrine", clientSecret: "the client's secret" };
  const client = { client_id: settings.clientId, client_secret: settings.clientSecret };
  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [redirectUri] }],
    claims: { email: ["email", "email_verified"] },
    pkce: { required: () => true },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: sub, email_verified: !sub.startsWith("unverified") }),
    }),
  });
  server.on("request", provider.callback());
  return { settings, close: () => server.close() };
}
