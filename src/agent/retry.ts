import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "../protocol/limits.ts";
import type { TurnHost } from "./host.ts";
import { ModelError } from "./provider.ts";

const FIRST_WAIT_MS = 500;

/**
 * Tries again after a passing fault. The SDKs' own retries are off: they would not be metered,
 * they miss a fault in mid-stream, and they obey `Retry-After` however long it is.
 */
export async function withRetries<T>(host: TurnHost, attempt: () => Promise<T>): Promise<T> {
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ModelError) || error.kind !== "transient") throw error;
      const backOff = FIRST_WAIT_MS * 2 ** (attempts - 1) * (0.5 + Math.random());
      const wait = error.retryAfterMs ?? backOff;
      if (attempts === LIMITS.attemptsPerStep || wait > LIMITS.retryWaitMs) throw error;
      host.output.rewind();
      host.output.emit({ type: "status", data: { text: "The model stumbled. Trying again…" } });
      await sleep(wait, undefined, { signal: host.signal });
    }
  }
}
