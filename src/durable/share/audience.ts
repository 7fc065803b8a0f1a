import { VitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { type Farewell, HEARTBEAT, type LinkNews } from "../../protocol/link-socket.ts";
import type { Tally } from "../../protocol/storage.ts";

/** A link's open sockets. They hibernate, and every one is sent the same batch of changes. */
export class Audience {
  readonly #ctx: DurableObjectState;
  readonly #tallyOf: (question: string) => Tally;
  readonly #keys = new Set<string>();
  readonly #questions = new Set<string>();
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(ctx: DurableObjectState, tallyOf: (question: string) => Tally) {
    this.#ctx = ctx;
    this.#tallyOf = tallyOf;
    // The platform answers it without waking the object.
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(HEARTBEAT, HEARTBEAT));
  }

  /** Gives the viewer's end of a new socket, which has been sent `greeting`. */
  admit(viewer: string, greeting: LinkNews): WebSocket {
    // A phone that slept leaves a dead socket behind, so the newest is the one to keep.
    const own = this.#open(viewer).sort((a, b) => openedAt(b) - openedAt(a));
    for (const socket of own.slice(LIMITS.viewerSockets - 1)) close(socket, "replaced");
    if (this.#open().length >= LIMITS.linkSockets) {
      throw new VitrineError("rate_limited", "This link has too many viewers just now.");
    }
    const { 0: theirs, 1: ours } = new WebSocketPair();
    this.#ctx.acceptWebSocket(ours, [viewer]);
    ours.serializeAttachment(Date.now());
    ours.send(JSON.stringify(greeting));
    return theirs;
  }

  /** The first change goes out at once, and those that follow it wait for the next batch. */
  note(kind: "key" | "question", name: string): void {
    (kind === "key" ? this.#keys : this.#questions).add(name);
    if (this.#pause === undefined) this.#sendBatch();
  }

  tell(news: LinkNews): void {
    const text = JSON.stringify(news);
    for (const socket of this.#open()) socket.send(text);
  }

  dismiss(): void {
    this.#keys.clear();
    this.#questions.clear();
    for (const socket of this.#open()) close(socket, "gone");
  }

  #sendBatch(): void {
    this.#pause = undefined;
    if (this.#keys.size + this.#questions.size === 0) return;
    const tallies = takeSome(this.#questions).map(this.#tallyOf);
    this.tell({ keys: takeSome(this.#keys), tallies });
    this.#pause = setTimeout(() => this.#sendBatch(), LIMITS.linkBatchMs);
  }

  #open(viewer?: string): WebSocket[] {
    return this.#ctx
      .getWebSockets(viewer)
      .filter(({ readyState }) => readyState === WebSocket.OPEN);
  }
}

/** A client sees a close only once the connection has ended, which can take until hibernation. */
function close(socket: WebSocket, farewell: Farewell): void {
  socket.send(JSON.stringify({ farewell } satisfies LinkNews));
  socket.close(1000);
}

const openedAt = (socket: WebSocket): number => socket.deserializeAttachment();

/** The oldest first. What does not fit in this batch stays for the next. */
function takeSome(names: Set<string>): string[] {
  const taken = names.values().take(LIMITS.linkBatchChanges).toArray();
  for (const name of taken) names.delete(name);
  return taken;
}
