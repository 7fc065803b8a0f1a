import { DurableObject } from "cloudflare:workers";
import type { QueryCall } from "../../protocol/declared-queries.ts";
import { ERROR_STATUS, isVitrineError, notFound, VitrineError } from "../../protocol/errors.ts";
import type { QueryResult } from "../../protocol/query.ts";
import type { StorageCall, StorageResult } from "../../protocol/storage.ts";
import type { Env } from "../env.ts";
import { csvOf } from "../sheet.ts";
import type { StoredRow } from "../widget-storage.ts";
import { Audience } from "./audience.ts";
import { type LinkData, LinkQueries } from "./link-queries.ts";
import { Pace } from "./pace.ts";
import { documentKey, hasExpired, type PublishedLink, recordKey } from "./published.ts";
import { resultsOf } from "./results.ts";
import { ViewerState } from "./viewer-state.ts";

/** What changes beside a link's record. What is left out stays as it is. */
export interface Edition {
  /** A widget's code, or an answer's blocks as JSON. */
  document?: string;
  seed?: StoredRow[];
  /** `null` if the widget declares no queries. */
  data?: LinkData | null;
}

type Terms = Pick<PublishedLink, "frozen" | "expiresAt">;

/**
 * One for each link: its blobs, its viewers' state and their sockets. Its owner's User object
 * calls `publish` and `destroy`, one at a time.
 */
export class ShareObject extends DurableObject<Env> {
  readonly #pace = new Pace();
  readonly #audience = new Audience(this.ctx, (question) => this.#state.tally(question));
  #terms = this.ctx.storage.kv.get<Terms>("terms");
  #opened: ViewerState | undefined;
  #queries: LinkQueries | undefined;

  // The owner

  async publish(link: PublishedLink, { document, seed, data }: Edition): Promise<void> {
    const { frozen, expiresAt } = link;
    this.#terms = { frozen, expiresAt };
    this.ctx.storage.kv.put("terms", this.#terms);
    if (data) this.ctx.storage.kv.put("data", data);
    if (data === null) this.ctx.storage.kv.delete("data");
    if (data !== undefined) this.#queries = undefined;
    if (seed) this.#state.storage.setSeed(seed);
    if (expiresAt !== null) await this.ctx.storage.setAlarm(expiresAt);
    if (document) await this.env.WIDGETS.put(documentKey(link.id), document);
    await this.env.WIDGETS.put(recordKey(link.id), JSON.stringify(link));
    this.#audience.tell({ frozen, restart: seed && true });
  }

  reset(): void {
    this.#state.reset();
    this.#audience.tell({ restart: true });
  }

  results(): ReadableStream {
    return csvOf(resultsOf(this.#state));
  }

  async destroy(id: string): Promise<void> {
    await this.env.WIDGETS.delete([recordKey(id), documentKey(id)]);
    this.#terms = undefined;
    this.#opened = undefined;
    this.#queries = undefined;
    this.#audience.dismiss();
    await this.ctx.storage.deleteAll();
  }

  // Viewers

  call(viewer: string, call: StorageCall): StorageResult {
    const { frozen } = this.#admit(viewer);
    const isPublic = call.scope === "shared" || call.scope === "tally";
    if (!isPublic || (call.op !== "set" && call.op !== "delete")) {
      return this.#state.call(viewer, call);
    }
    if (frozen) throw new VitrineError("forbidden", "This link takes no more answers.");
    const result = this.#state.call(viewer, call);
    this.#audience.note(call.scope === "tally" ? "question" : "key", call.key);
    return result;
  }

  query(viewer: string, call: QueryCall): Promise<QueryResult> {
    this.#admit(viewer);
    this.#queries ??= new LinkQueries(this.env, this.ctx.storage.kv.get<LinkData>("data"));
    return this.#queries.answer(viewer, call);
  }

  /** Opens a socket, which RPC cannot carry. The Worker names the viewer in the path. */
  override fetch(request: Request): Response {
    const viewer = new URL(request.url).pathname.slice(1);
    try {
      const { frozen } = this.#admit(viewer);
      const webSocket = this.#audience.admit(viewer, { all: true, frozen });
      return new Response(null, { status: 101, webSocket });
    } catch (error) {
      if (!isVitrineError(error)) throw error;
      const { code, message } = error;
      return Response.json({ error: { code, message } }, { status: ERROR_STATUS[code] });
    }
  }

  /** Each message wakes the object, and a page has nothing to say but its heartbeat. */
  override webSocketMessage(socket: WebSocket): void {
    socket.close(1003, "This socket only sends.");
  }

  override alarm(): void {
    if (this.#terms && hasExpired(this.#terms)) this.#audience.dismiss();
  }

  /** The tables are made on use, so that a revoked link stays without any. */
  get #state(): ViewerState {
    if (!this.#terms) throw notFound("link");
    this.#opened ??= new ViewerState(this.ctx.storage);
    return this.#opened;
  }

  #admit(viewer: string): Terms {
    if (!this.#terms || hasExpired(this.#terms)) throw notFound("link");
    this.#pace.admit(viewer);
    return this.#terms;
  }
}
