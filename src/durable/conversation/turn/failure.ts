import { ModelError } from "../../../agent/provider.ts";
import type { Failure } from "../../../protocol/conversation.ts";
import { fitToShow, isVitrineError } from "../../../protocol/errors.ts";
import type { Ending } from "./live-turn.ts";

/** How a turn ends that has thrown. Only the user aborts one without giving an error of ours. */
export function endingAfter(thrown: unknown, signal: AbortSignal): Ending {
  if (signal.aborted && !isVitrineError(signal.reason)) return { reason: "stopped" };
  return { reason: "error", error: failureOf(signal.aborted ? signal.reason : thrown) };
}

export function failureOf(error: unknown): Failure {
  if (error instanceof ModelError) {
    const code = error.kind === "transient" ? "model_unavailable" : "model_rejected";
    return { code, message: error.message };
  }
  const { code, message } = fitToShow(error);
  return { code, message };
}
