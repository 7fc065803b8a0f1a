import { VitrineError } from "../../protocol/errors.ts";
import { withColumnsNamed } from "../../protocol/query-calls.ts";
import type { Share } from "../../protocol/shares.ts";
import { datasetOf } from "../addresses.ts";
import type { LinkData } from "../share/link-queries.ts";
import type { UserState } from "./state.ts";

/** Holds today's tables for a link's queries, in place of any that it held before. */
export async function pinData({ env, owner }: UserState, link: Share): Promise<LinkData | null> {
  const { id: pin, conversation, queries } = link;
  if (!queries) return null;
  const dataset = datasetOf(env, owner, conversation);
  if ((await dataset.list()).length === 0) {
    throw new VitrineError("conflict", "This widget's file is not attached. Attach it first.");
  }
  // A query that no longer fits names the table's columns, which only the owner may hear. And a
  // remix's queries meet a table here for the first time.
  const checked = await Promise.all(
    Object.entries(queries).map(
      async ([name, query]) => [name, withColumnsNamed(query, await dataset.check(query))] as const,
    ),
  );
  await dataset.pin(
    pin,
    checked.map(([, { table }]) => table),
  );
  return { pin, owner, conversation, queries: Object.fromEntries(checked) };
}

export async function unpinData({ env, owner }: UserState, link: Share): Promise<void> {
  if (link.queries) await datasetOf(env, owner, link.conversation).unpin(link.id);
}
