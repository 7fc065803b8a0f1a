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

async function linksOf(env: Env, owner: Principal, cursor?: number): Promise<Share[]> {
  const { shares, next } = await userOf(env, owner).listLinks({ cursor });
  return next ? shares.concat(await linksOf(env, owner, Number(next))) : shares;
}

function unlessDeletedSince(error: unknown): undefined {
  if (!isVitrineError(error) || error.code !== "not_found") throw error;
}
