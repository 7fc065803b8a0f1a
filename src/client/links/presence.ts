import { LIMITS } from "../../protocol/limits.ts";

/** Calls back when the viewer or their network comes back. */
export function onReturn(signal: AbortSignal, callback: () => void): void {
  addEventListener("online", callback, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || callback(), { signal });
}

/**
 * Calls back whenever a page should ask if its link still stands. Nothing tells a page that has no
 * socket, nor any page when its tenant closes all links.
 */
export function onCheckDue(signal: AbortSignal, check: () => void): void {
  onReturn(signal, check);
  const timer = setInterval(() => document.hidden || check(), LIMITS.linkCheckMs);
  signal.addEventListener("abort", () => clearInterval(timer));
}
