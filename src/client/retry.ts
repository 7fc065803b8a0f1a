import { ERROR_STATUS, isVitrineError, type VitrineError } from "../protocol/errors.ts";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;

/** A refusal that asking again will not change. */
export function isFinal(error: unknown): error is VitrineError {
  if (!isVitrineError(error) || error.code === "rate_limited") return false;
  return ERROR_STATUS[error.code] < 500 || error.code === "misconfigured";
}

/** Exponential, with jitter so that clients do not all return at once after a restart. */
export function backOffMs(failures: number, error?: unknown): number {
  if (isVitrineError(error) && error.retryAfterSeconds) return error.retryAfterSeconds * 1000;
  return Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
}

/** Resolves when the signal aborts, or after `ms` if that is given and comes first. */
export function wait(signal: AbortSignal, ms?: number): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const timer = ms === undefined ? undefined : setTimeout(resolve, ms);
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      resolve();
    });
  });
}
