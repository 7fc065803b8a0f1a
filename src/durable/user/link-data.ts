import { VitrineError } from "../../protocol/errors.ts";
import type { Share } from "../../protocol/shares.ts";
import { datasetOf } from "../addresses.ts";
import type { LinkData } from "../share/link-queries.ts";
import type { LinkOwner } from "./links.ts";

/** Holds today's tables for a link's queries, in place of any that it held before. */
export async function pinData({ env, owner }: LinkOwner, share: Share): Promise<LinkData | null> {
  const { id: pin, conversation, queries } = share;
  if (!queries) return null;
  const dataset = datasetOf(env, owner, conversation);
  const all = Object.values(queries);
  if ((await dataset.list()).length === 0) {
    throw new VitrineError("conflict", "This widget's file is not attached. Attach it first.");
  }
  // A query that no longer fits names the table's columns, which only the owner may hear.
  await Promise.all(all.map((query) => dataset.check(query)));
  await dataset.pin(
    pin,
    all.map(({ table }) => table),
  );
  return { pin, owner, conversation, queries };
}

export async function unpinData({ env, owner }: LinkOwner, share: Share): Promise<void> {
  if (share.queries) await datasetOf(env, owner, share.conversation).unpin(share.id);
}
