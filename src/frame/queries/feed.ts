import type { QueryResult } from "../../protocol/query.ts";
import type { Send } from "./ahead.ts";

export interface Listener {
  draw(result: QueryResult): void;
  /** What is drawn no longer answers the controls: another result is on its way, or has failed. */
  outdate?(state: "waiting" | "failed"): void;
}

/**
 * Keeps what is drawn from one query in step with the controls. It has one call out at a time, and
 * skips those that were overtaken, so dragging a slider builds no backlog.
 */
export class Feed {
  failure: string | undefined;
  readonly #send: Send;
  readonly #onSettled: () => void;
  readonly #listeners: Listener[] = [];
  #wanted: string | undefined;
  #result: QueryResult | undefined;
  #work = Promise.resolve();

  constructor(send: Send, onSettled: () => void) {
    this.#send = send;
    this.#onSettled = onSettled;
  }

  listen(listener: Listener): void {
    this.#listeners.push(listener);
    if (this.#result) listener.draw(this.#result);
  }

  /** Settles when this call has been drawn, has failed, or has been overtaken. */
  run(call: string): Promise<void> {
    if (call === this.#wanted) return this.#work;
    this.#wanted = call;
    this.#result = undefined;
    this.#tell((listener) => listener.outdate?.("waiting"));
    this.#work = this.#work.then(() => this.#answer(call));
    return this.#work;
  }

  async #answer(call: string): Promise<void> {
    if (call !== this.#wanted || this.#result) return;
    const answer = await this.#send(call).catch((error: Error) => error.message);
    if (call !== this.#wanted) return;
    if (typeof answer === "string") {
      this.failure = answer;
      this.#wanted = undefined;
      this.#tell((listener) => listener.outdate?.("failed"));
    } else {
      this.failure = undefined;
      this.#result = answer;
      this.#tell((listener) => listener.draw(answer));
    }
    this.#onSettled();
  }

  /** A listener that throws is the widget's own error, and must not stop the others. */
  #tell(news: (listener: Listener) => void): void {
    for (const listener of [...this.#listeners]) {
      try {
        news(listener);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
