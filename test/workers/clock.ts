import { onTestFinished, vi } from "vitest";

/** Stops the clock at a whole hour to come, so that no alarm is due and no expiry is rounded. */
export function stopClock() {
  const now = (Math.ceil(Date.now() / 3_600_000) + 1) * 3_600_000;
  vi.setSystemTime(now);
  onTestFinished(() => vi.useRealTimers());
  return now;
}
