// What is kept in R2 so that a link can be viewed without waking any object.
import type { Mode } from "../../protocol/blocks.ts";
import { LINKS_PREFIX } from "../../protocol/link-cache.ts";
import type { Share } from "../../protocol/shares.ts";
import type { Principal } from "../addresses.ts";

/** A link's record. It is for the app Worker's eyes: none of it is served as it is. */
export interface PublishedLink
  extends Pick<Share, "id" | "title" | "includeState" | "frozen" | "expiresAt"> {
  type: "widget" | "blocks";
  owner: Principal;
}

/** The part of a tenant's policy that binds its links. Without one, they are closed. */
export interface LinkPolicy {
  open: boolean;
  cdn: boolean;
  mode: Mode | null;
}

export const recordKey = (id: string) => `${LINKS_PREFIX}${id}/record`;

export const documentKey = (id: string) => `${LINKS_PREFIX}${id}/document`;

export const linkPolicyKey = (tenant: string) => `tenants/${tenant}/link-policy`;

export function hasExpired({ expiresAt }: Pick<Share, "expiresAt">): boolean {
  return expiresAt !== null && expiresAt <= Date.now();
}
