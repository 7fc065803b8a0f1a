import { LIMITS } from "../../protocol/limits.ts";
import type { QueryResult } from "../../protocol/query.ts";

export type Send = (call: string) => Promise<QueryResult>;

/**
 * Answers that are fetched while the reader is still choosing. It has one call out at a time, and
 * keeps to a small part of a viewer's allowance, so it never stands in the way of a real change.
 */
export class Ahead {
  readonly #send: Send;
  #answers = new Map<string, Promise<QueryResult>>();
  #recentCalls = 0;

  constructor(send: Send) {
    this.#send = send;
  }

  /** Gives the answer that was fetched ahead, or else asks for it. */
  readonly send: Send = (call) => this.#answers.get(call) ?? this.#send(call);

  async fetch(calls: string[]): Promise<void> {
    const answers = this.#answers;
    for (const call of calls) {
      if (answers !== this.#answers || this.#recentCalls >= LIMITS.queriesAheadPerWindow) return;
      this.#recentCalls++;
      setTimeout(() => this.#recentCalls--, LIMITS.linkWindowMs);
      try {
        await answers.set(call, this.#send(call)).get(call);
      } catch {
        // If the reader makes this choice, it is asked for again and its failure is shown.
        answers.delete(call);
        return;
      }
    }
  }

  /** Also stops the fetching. */
  forget(): void {
    this.#answers = new Map();
  }
}
