import { createHash } from "node:crypto";
import { newId } from "../protocol/ids.ts";

const PREFIXES = { key: "vk", invitation: "vi" };
type Kind = keyof typeof PREFIXES;

/** A secret names its tenant, so that checking one needs no list of them all. */
export function newSecret(kind: Kind, tenant: string): string {
  return `${PREFIXES[kind]}_${tenant}_${newId(52)}`;
}

export function tenantNamedBy(kind: Kind, secret: string): string | undefined {
  const [, prefix, tenant] = /^([a-z]+)_([a-z0-9]{1,32})_\w{52}$/.exec(secret) ?? [];
  return prefix === PREFIXES[kind] ? tenant : undefined;
}

/** What is stored in place of a secret. Ours are long and random, so a quick hash is enough. */
export function digestOf(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}
