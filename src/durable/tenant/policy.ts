import { LRUCache } from "lru-cache";
import type { Allowance } from "../../protocol/allowance.ts";
import { VitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { LOCAL } from "../../protocol/tenant.ts";
import type { TenantSettings } from "../../protocol/tenant-settings.ts";
import { directoryOf, tenantOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import { isSingleUser } from "../settings.ts";
import type { KeyHolder } from "./keys.ts";

/** All that a request or a turn needs to know about its tenant. */
export interface Policy extends TenantSettings, Allowance {
  suspended: boolean;
  admins: Set<string>;
  /** Each API key, by its digest. */
  keys: Map<string, KeyHolder>;
  /** The ids of keys, memberships and sessions that have ended, while a token may still name one. */
  revoked: Set<string>;
}

/** The ids of the key, membership or session that a credential stands on. */
export type Grounds = string[];

// Values and not promises, because a read is cancelled when the request that began it ends.
const cache = new LRUCache<string, { policy: Policy; askedAt: number }>({ max: 10_000 });

/** A tenant's policy, from this isolate's cache. It fails closed: an old one is never used. */
export async function policyOf(
  env: Env,
  tenant: string,
  maxAgeMs: number = LIMITS.policyCacheMs,
): Promise<Policy> {
  const askedAt = Date.now();
  const cached = cache.get(tenant);
  if (cached && askedAt - cached.askedAt < maxAgeMs) return cached.policy;

  if (tenant === LOCAL && isSingleUser(env)) await directoryOf(env).ensureLocalTenant();
  const policy = await tenantOf(env, tenant).policy();
  if (!policy) {
    cache.delete(tenant);
    throw notAccepted();
  }
  cache.set(tenant, { policy, askedAt });
  return policy;
}

/** What this isolate last heard, however long ago. It is no ground for letting anyone in. */
export function lastPolicyOf(tenant: string): Policy | undefined {
  return cache.peek(tenant)?.policy;
}

/** Has a change show at once in this isolate. The others see it when their copy is too old. */
export function forgetPolicy(tenant: string): void {
  const cached = cache.peek(tenant);
  if (cached) cached.askedAt = Number.NEGATIVE_INFINITY;
}

/** Why a credential that was good when it was made is not good now. */
export function refusalOf(policy: Policy, grounds: Grounds): VitrineError | undefined {
  if (grounds.some((id) => policy.revoked.has(id))) return notAccepted();
  if (!policy.suspended) return undefined;
  return new VitrineError("suspended", "This organisation's access has been suspended.");
}

/** For work that outlasts the request that began it. Rejects once the credential is no good. */
export async function confirmAccess(env: Env, tenant: string, grounds: Grounds): Promise<void> {
  const refusal = refusalOf(await policyOf(env, tenant), grounds);
  if (refusal) throw refusal;
}

/** One answer for every bad credential, so that none tells what exists. */
export function notAccepted(): VitrineError {
  return new VitrineError("unauthorized", "The credential is missing, expired or not valid.");
}
