import type { ConversationObject } from "./conversation/object.ts";
import type { DatasetObject } from "./dataset/object.ts";
import type { DirectoryObject } from "./directory/object.ts";
import type { Env } from "./env.ts";
import { digestOf } from "./secrets.ts";
import type { ShareObject } from "./share/object.ts";
import type { TenantObject } from "./tenant/object.ts";
import type { UserObject } from "./user/object.ts";

/** Who is asking, as verified by the Worker. */
export interface Principal {
  tenant: string;
  user: string;
}

/** An object's methods as they are called over RPC. Cloudflare's own type rejects `unknown`. */
export type Remote<Target> = {
  [Name in keyof Target]: Target[Name] extends (...input: infer Input) => infer Result
    ? (...input: Input) => Promise<Awaited<Result>>
    : never;
};

export function directoryOf(env: Env): Remote<DirectoryObject> {
  return remote(env.DIRECTORY, []);
}

/** Anyone who has a link may address it, and its name tells nothing of its owner. */
export function shareOf(env: Env, id: string): Remote<ShareObject> {
  return remote(env.SHARES, [id]);
}

// An object's name is made from its owner's, so nobody can even address another's.

export function tenantOf(env: Env, tenant: string): Remote<TenantObject> {
  return remote(env.TENANTS, [tenant]);
}

export function userOf(env: Env, { tenant, user }: Principal): Remote<UserObject> {
  return remote(env.USERS, [tenant, user]);
}

export function conversationOf(env: Env, owner: Principal, id: string): Remote<ConversationObject> {
  return remote(env.CONVERSATIONS, [owner.tenant, owner.user, id]);
}

export function datasetOf(env: Env, owner: Principal, conversation: string): Remote<DatasetObject> {
  return remote(env.DATASETS, [owner.tenant, owner.user, conversation]);
}

function remote<Target extends Rpc.DurableObjectBranded>(
  namespace: DurableObjectNamespace<Target>,
  name: string[],
): Remote<Target> {
  // The platform keeps names after their objects are deleted, and a user's may be an email address.
  return namespace.getByName(digestOf(JSON.stringify(name))) as unknown as Remote<Target>;
}
