const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;

/** Exponential, with jitter so that clients do not all return at once after a restart. */
export function backOffMs(failures: number): number {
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
