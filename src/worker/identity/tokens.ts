import { errors, type JWTPayload, jwtVerify, SignJWT } from "jose";
import type { Settings } from "../../durable/settings-schema.ts";
import type { Grounds } from "../../durable/tenant/policy.ts";

type Secrets = Pick<Settings, "SIGNING_SECRET" | "PREVIOUS_SIGNING_SECRET">;
type UserClaims = { tenant: string; user: string; grounds: Grounds };

/** What each kind of token says. The kind is its audience, so none passes for another. */
interface Claims {
  token: UserClaims;
  /** The last of its grounds is the session's own id. */
  cookie: UserClaims;
  oidc: { tenant: string; state: string; nonce: string; verifier: string };
}

const keys = new Map<string, CryptoKey>();

export async function signToken<Kind extends keyof Claims>(
  secrets: Secrets,
  kind: Kind,
  claims: Claims[Kind],
  seconds: number,
): Promise<{ token: string; expiresAt: number }> {
  const expiresAt = Date.now() + seconds * 1000;
  const token = await new SignJWT(claims)
    .setProtectedHeader({ alg: "HS256" })
    .setAudience(kind)
    .setExpirationTime(Math.ceil(expiresAt / 1000))
    .sign(await keyOf(secrets.SIGNING_SECRET));
  return { token, expiresAt };
}

/** The claims of an unexpired token that we signed, with this secret or the one before it. */
export async function readToken<Kind extends keyof Claims>(
  secrets: Secrets,
  kind: Kind,
  token: string,
): Promise<Claims[Kind] | undefined> {
  const options = { algorithms: ["HS256"], audience: kind, requiredClaims: ["exp"] };
  for (const secret of [secrets.SIGNING_SECRET, secrets.PREVIOUS_SIGNING_SECRET ?? []].flat()) {
    try {
      const key = await keyOf(secret);
      return (await jwtVerify<Claims[Kind] & JWTPayload>(token, key, options)).payload;
    } catch (error) {
      if (!(error instanceof errors.JOSEError)) throw error;
    }
  }
  return undefined;
}

async function keyOf(secret: string): Promise<CryptoKey> {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key =
    keys.get(secret) ??
    (await crypto.subtle.importKey("raw", Buffer.from(secret), hmac, false, ["sign", "verify"]));
  keys.set(secret, key);
  return key;
}
