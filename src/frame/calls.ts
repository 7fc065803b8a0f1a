import type { Reply } from "../protocol/bridge.ts";
import { LIMITS } from "../protocol/limits.ts";

/** Matches the messages that expect an answer with their replies. */
export class Calls {
  readonly #waiting = new Map<number, (reply: Omit<Reply, "type" | "id">) => void>();
  #lastId = 0;

  /** `send` posts the message under the id that it is given. */
  make<Result>(send: (id: number) => void, timeoutMs?: number): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.size >= LIMITS.storageCallsWaiting) {
        throw new Error(`At most ${LIMITS.storageCallsWaiting} calls may wait at once.`);
      }
      const id = ++this.#lastId;
      const timer =
        timeoutMs && setTimeout(() => this.settle({ id, error: "The call timed out." }), timeoutMs);
      this.#waiting.set(id, ({ result, error }) => {
        clearTimeout(timer);
        if (error === undefined) resolve(result as Result);
        else reject(new Error(error));
      });
      send(id);
    });
  }

  settle(reply: Omit<Reply, "type">): void {
    this.#waiting.get(reply.id)?.(reply);
    this.#waiting.delete(reply.id);
  }
}
