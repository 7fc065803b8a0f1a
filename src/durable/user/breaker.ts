import type { Admission } from "../../agent/host.ts";
import { LIMITS } from "../../protocol/limits.ts";

interface Failures {
  inARow: number;
  cause: string;
  /** Of the latest failure or probe. */
  at: number;
}

/**
 * One user's circuit breaker for one model. While it is open, one turn in each pause goes through
 * as a probe.
 */
export class Breaker {
  readonly #kv: SyncKvStorage;
  readonly #key: string;

  constructor(kv: SyncKvStorage, model: string) {
    this.#kv = kv;
    this.#key = `failures:${model}`;
  }

  admit(pauseMs: number): Admission {
    const failures = this.#kv.get<Failures>(this.#key);
    if (!failures) return { type: "healthy" };
    if (failures.inARow < LIMITS.failuresToOpenBreaker) return { type: "on_trial" };
    const seconds = Math.ceil((failures.at + pauseMs - Date.now()) / 1000);
    if (seconds > 0) return { type: "paused", cause: failures.cause, seconds };
    this.#kv.put(this.#key, { ...failures, at: Date.now() });
    return { type: "on_trial" };
  }

  fail(cause: string): void {
    const inARow = (this.#kv.get<Failures>(this.#key)?.inARow ?? 0) + 1;
    this.#kv.put(this.#key, { inARow, cause, at: Date.now() });
  }

  close(): void {
    this.#kv.delete(this.#key);
  }
}
