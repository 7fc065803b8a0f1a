import type { Admission } from "../../agent/host.ts";
import { LIMITS } from "../../protocol/limits.ts";

interface Failures {
  inARow: number;
  /** Of the latest failure or probe. */
  at: number;
}

const KEY = "failures";

/** One user's circuit breaker. While it is open, one turn in each pause goes through as a probe. */
export class Breaker {
  readonly #kv: SyncKvStorage;

  constructor(kv: SyncKvStorage) {
    this.#kv = kv;
  }

  admit(pauseMs: number): Admission {
    const failures = this.#kv.get<Failures>(KEY);
    if (!failures) return "healthy";
    if (failures.inARow < LIMITS.failuresToOpenBreaker) return "on_trial";
    if (Date.now() - failures.at < pauseMs) return "refused";
    this.#kv.put(KEY, { ...failures, at: Date.now() });
    return "on_trial";
  }

  record(outcome: "success" | "failure"): void {
    const inARow = (this.#kv.get<Failures>(KEY)?.inARow ?? 0) + 1;
    if (outcome === "success") this.#kv.delete(KEY);
    else this.#kv.put(KEY, { inARow, at: Date.now() });
  }
}
