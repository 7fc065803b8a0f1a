import { cors } from "hono/cors";
import { createMiddleware } from "hono/factory";
import { directoryOf } from "../../durable/addresses.ts";
import type { Env } from "../../durable/env.ts";
import { digestOf } from "../../durable/secrets.ts";
import type { Policy } from "../../durable/tenant/policy.ts";
import { VitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { AppContext, AppEnv } from "../router.ts";

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

export function ownOrigin(c: AppContext): string {
  return new URL(c.req.url).origin;
}

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** For a credential that a browser attaches by itself, whichever page is asking. */
export function requireOwnOrigin(c: AppContext): void {
  const site = c.req.header("Sec-Fetch-Site") ?? "none";
  if (foreignOrigin(c) !== undefined || !["same-origin", "none"].includes(site)) throw refused();
}

/**
 * The local user needs no credential, so a web page must not be able to borrow that: neither by
 * sending a request here, nor by pointing its own name at the loopback address. No request that
 * Cloudflare delivers has such a host, so `LOCAL` opens nothing in a deployment.
 */
export function requireThisMachine(c: AppContext): void {
  const { host } = new URL(c.req.url);
  // Miniflare lets a request header rewrite the URL, so the Host header must agree with it.
  if (!isLoopback(host) || (c.req.header("Host") ?? host) !== host) throw refused();
  requireOwnOrigin(c);
}

/** For a bearer credential, which a page has to hold. */
export function requireListedOrigin(c: AppContext, policy: Policy): void {
  const origin = foreignOrigin(c);
  if (origin === undefined || policy.allowedOrigins.includes(origin)) return;
  c.header("Access-Control-Allow-Origin", undefined);
  throw refused();
}

/**
 * A preflight, or a request whose token has expired, names no tenant. So this lets through an
 * origin that any tenant lists, and `requireListedOrigin` narrows that once the tenant is known.
 * Cookies are never allowed across origins.
 */
export const allowListedOrigins = createMiddleware<AppEnv>(async (c, next) => {
  const origin = foreignOrigin(c);
  if (origin === undefined) return next();
  if (!(await isListedByAnyone(c.env, origin))) throw refused();
  return corsFor(origin)(c, next);
});

/** For a route that anyone may call. A page can read its answer only from a listed origin. */
export const shareWithListedOrigins = createMiddleware<AppEnv>(async (c, next) => {
  const origin = foreignOrigin(c);
  const isListed = origin !== undefined && (await isListedByAnyone(c.env, origin));
  return isListed ? corsFor(origin)(c, next) : next();
});

const corsFor = (origin: string) => cors({ origin, exposeHeaders: ["Retry-After"], maxAge: 600 });

let listed = { digests: new Set<string>(), askedAt: 0 };

export function forgetOrigins(): void {
  listed.askedAt = 0;
}

async function isListedByAnyone(env: Env, origin: string): Promise<boolean> {
  const digest = digestOf(origin);
  const askedAt = Date.now();
  const maxAge = listed.digests.has(digest) ? LIMITS.policyCacheMs : LIMITS.policyRecheckMs;
  if (askedAt - listed.askedAt >= maxAge) {
    listed = { digests: await directoryOf(env).origins(), askedAt };
  }
  return listed.digests.has(digest);
}

function foreignOrigin(c: AppContext): string | undefined {
  const origin = c.req.header("Origin");
  return origin === undefined || origin === ownOrigin(c) ? undefined : origin;
}

function refused(): VitrineError {
  return new VitrineError("forbidden", "Requests from this site are refused.");
}
