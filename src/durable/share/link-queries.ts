import { LRUCache } from "lru-cache";
import type { DeclaredQueries, QueryCall } from "../../protocol/declared-queries.ts";
import { VitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { QueryResult } from "../../protocol/query.ts";
import { plainCall, queryNamed } from "../../protocol/query-calls.ts";
import { datasetOf, type Principal } from "../addresses.ts";
import type { Env } from "../env.ts";
import { Queue } from "../queue.ts";
import { Pace } from "./pace.ts";

/** What a link may ask, and of which dataset. Its tables are pinned there under the link's id. */
export interface LinkData {
  pin: string;
  owner: Principal;
  conversation: string;
  queries: DeclaredQueries;
}

/** Answers viewers from one edition's queries. Pinned tables never change, so results keep. */
export class LinkQueries {
  readonly #env: Env;
  readonly #data: LinkData | undefined;
  readonly #results = new LRUCache<string, QueryResult>({
    maxSize: LIMITS.linkResultCacheChars,
    sizeCalculation: (result, key) => key.length + JSON.stringify(result).length,
  });
  readonly #running = new Map<string, Promise<QueryResult>>();
  readonly #pace = new Pace(LIMITS.viewerQueriesPerWindow, LIMITS.linkQueriesPerWindow);
  /** One at a time, so that the owner's own queries never wait behind a crowd. */
  readonly #queue = new Queue();

  constructor(env: Env, data: LinkData | undefined) {
    this.#env = env;
    this.#data = data;
  }

  async answer(viewer: string, given: QueryCall): Promise<QueryResult> {
    if (!this.#data) throw new VitrineError("invalid_request", "This link has no data.");
    const { pin, owner, conversation, queries } = this.#data;
    const query = queryNamed(queries, given.name);
    const call = plainCall(query, given);
    const key = JSON.stringify(call);
    const known = this.#results.get(key) ?? this.#running.get(key);
    if (known) return known;

    if (this.#running.size >= LIMITS.linkQueriesWaiting) {
      throw new VitrineError("rate_limited", "This link is busy. Try again in a moment.", 1);
    }
    this.#pace.admit(viewer);
    const running = this.#queue.run(() =>
      datasetOf(this.#env, owner, conversation).query(query, { pin, params: call.params }),
    );
    this.#running.set(key, running);
    const result = await running.finally(() => this.#running.delete(key));
    this.#results.set(key, result);
    return result;
  }
}
