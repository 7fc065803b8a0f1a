import * as z from "zod";
import { REGISTRY } from "../../components/registry.ts";
import type { BlockPart } from "../../protocol/blocks.ts";
import { isVitrineError } from "../../protocol/errors.ts";
import { Query } from "../../protocol/query.ts";
import type { FileShelf } from "../host.ts";

/** More than any block holds, so that one with too many is refused and not cut short. */
const BOUNDS = { maxRows: 2500, maxChars: 500_000 };

type Filled = { props: object; query: Query; reasons?: undefined } | { reasons: string };

/** A block's props with its data from a query. They have yet to be checked. */
export async function fillFromQuery(
  block: { component?: unknown; props?: unknown; query?: unknown },
  files: Pick<FileShelf, "query">,
): Promise<Filled> {
  const fromResult = REGISTRY.get(String(block.component))?.fromResult;
  if (!fromResult) return { reasons: "This component takes no query." };
  const { data: query, error } = Query.safeParse(block.query);
  if (error) return { reasons: `The query is not valid.\n${z.prettifyError(error)}` };
  if (query.where?.some(({ param }) => param)) {
    return { reasons: "A block has no controls. Give each filter a value." };
  }
  try {
    const result = await files.query(query, BOUNDS);
    if (result.truncated && result.rows.length !== query.limit) {
      return { reasons: "The query gives too many rows. Group them, or give a limit." };
    }
    return { query, props: { ...Object(block.props), ...fromResult(result) } };
  } catch (thrown) {
    if (isVitrineError(thrown)) return { reasons: thrown.message };
    throw thrown;
  }
}

/** Old figures must not pass for new ones. The block keeps its query, and so can come back. */
export async function refilled(
  block: BlockPart,
  files: Pick<FileShelf, "query">,
): Promise<BlockPart> {
  const filled = await fillFromQuery(block, files);
  const schema = REGISTRY.get(block.component)?.props;
  const props = "props" in filled && schema?.safeParse(filled.props).data;
  return props ? { ...block, status: "ready", props } : { ...block, status: "invalid" };
}
