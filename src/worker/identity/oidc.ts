import * as client from "openid-client";
import type { Env } from "../../durable/env.ts";
import { settingsOf } from "../../durable/settings.ts";
import { VitrineError } from "../../protocol/errors.ts";
import { UserId } from "../../protocol/members.ts";
import type { OidcRequest } from "../../protocol/oidc.ts";
import { isLoopback } from "./origins.ts";

/** What ties the provider's answer to the browser that asked. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

export function newAttempt(): Attempt {
  const verifier = client.randomPKCECodeVerifier();
  return { state: client.randomState(), nonce: client.randomNonce(), verifier };
}

/** Reads the provider's own description. Only the local server talks to one without HTTPS. */
export function discover(env: Env, provider: OidcRequest): Promise<client.Configuration> {
  const issuer = new URL(provider.issuer);
  const isLocal = settingsOf(env).LOCAL && isLoopback(issuer.host);
  // Basic is the one way that every provider must support, but many decode it wrongly, so the
  // secret goes in the body wherever the provider says that it may.
  const authenticate: client.ClientAuth = (server, ...request) => {
    const inBody = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    const method = inBody ? client.ClientSecretPost : client.ClientSecretBasic;
    return method(provider.clientSecret)(server, ...request);
  };
  return client.discovery(issuer, provider.clientId, undefined, authenticate, {
    execute: isLocal ? [client.allowInsecureRequests] : [],
  });
}

export async function authorizationUrl(
  configuration: client.Configuration,
  redirectUri: string,
  { state, nonce, verifier }: Attempt,
): Promise<URL> {
  return client.buildAuthorizationUrl(configuration, {
    redirect_uri: redirectUri,
    scope: "openid email",
    state,
    nonce,
    code_challenge: await client.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  });
}

/** Who the provider says has signed in, and whether they may become a member by doing so. */
export async function personAt(
  configuration: client.Configuration,
  provider: OidcRequest,
  callbackUrl: string,
  attempt: Attempt,
): Promise<{ user: string; mayJoin: boolean }> {
  const tokens = await client.authorizationCodeGrant(configuration, new URL(callbackUrl), {
    expectedState: attempt.state,
    expectedNonce: attempt.nonce,
    pkceCodeVerifier: attempt.verifier,
  });
  // Expecting a nonce makes the library insist on an ID token.
  const idToken = tokens.claims() as client.IDToken;
  const asksElsewhere = !idToken.email && configuration.serverMetadata().userinfo_endpoint;
  const claims = asksElsewhere
    ? await client.fetchUserInfo(configuration, tokens.access_token, idToken.sub)
    : idToken;

  const isVerified = String(claims.email_verified) === "true" && typeof claims.email === "string";
  const email = isVerified ? String(claims.email).toLowerCase() : undefined;
  const user = UserId.safeParse(provider.userClaim === "sub" ? idToken.sub : email).data;
  if (!user) throw new VitrineError("forbidden", "The provider gave no verified address.");
  const isAtDomain = provider.domains.some((domain) => email?.endsWith(`@${domain}`));
  return { user, mayJoin: provider.anyone || isAtDomain };
}
