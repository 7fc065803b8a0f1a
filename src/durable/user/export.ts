import { isVitrineError } from "../../protocol/errors.ts";
import type { Share } from "../../protocol/shares.ts";
import { conversationOf, type Principal, userOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import { streamOf, withList } from "../json-stream.ts";

/** All of a user's data as one JSON document, read only as fast as it is downloaded. */
export function exportOf(env: Env, owner: Principal): ReadableStream<Uint8Array> {
  async function* pieces(): AsyncGenerator<string | Uint8Array> {
    const about = { user: owner.user, exportedAt: Date.now(), links: await linksOf(env, owner) };
    const ids = await userOf(env, owner).conversationIds();
    yield* withList(about, "conversations", ids, (id) =>
      conversationOf(env, owner, id).export().catch(unlessDeletedSince),
    );
  }
  return streamOf(pieces());
}

async function linksOf(env: Env, owner: Principal): Promise<Share[]> {
  const links: Share[] = [];
  let cursor: number | undefined;
  do {
    const { shares, next } = await userOf(env, owner).listLinks({ cursor });
    links.push(...shares);
    cursor = Number(next);
  } while (cursor);
  return links;
}

function unlessDeletedSince(error: unknown): undefined {
  if (!isVitrineError(error) || error.code !== "not_found") throw error;
}
