import type { Usage } from "../protocol/conversation.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { CallOutcome, TurnHost, WorstCase } from "./host.ts";
import { ModelError, type ModelEvent, type StopReason } from "./provider.ts";

export type OutputEvent = Exclude<ModelEvent, { type: "usage" | "stop" }>;

/** One metered request to the model. The stream waits for a promise that `onOutput` returns. */
export async function callModel(
  host: TurnHost,
  request: WorstCase,
  onOutput: (event: OutputEvent) => Promise<void> | void,
): Promise<StopReason> {
  const reservation = await host.meter.reserve(request);
  const { maxOutputTokens } = reservation;
  // The timer behind `AbortSignal.timeout` cannot be cleared, and would keep the object awake.
  const over = new AbortController();
  const deadline = setTimeout(() => over.abort(), LIMITS.stepMs);
  const signal = AbortSignal.any([host.signal, over.signal]);
  let usage: Usage | undefined;
  let stop: StopReason | undefined;
  let outputBytes = 0;
  let lookups = 0;
  let begun = false;

  try {
    host.signal.throwIfAborted();
    begun = true;
    for await (const event of host.provider.stream({ ...request, maxOutputTokens }, signal)) {
      host.signal.throwIfAborted();
      if (event.type === "usage") usage = event.usage;
      else if (event.type === "stop") stop = event.reason;
      else {
        outputBytes += sizeOf(event);
        if (event.type === "sources") lookups++;
        if (outputBytes > LIMITS.outputBytesPerStep) return "cut_off";
        const work = onOutput(event);
        if (work) await work;
      }
    }
    if (stop) return stop;
    throw new ModelError("transient", "The model's answer broke off.");
  } catch (error) {
    if (error instanceof ModelError && error.status) begun = false;
    throw host.signal.aborted ? host.signal.reason : error;
  } finally {
    clearTimeout(deadline);
    if (!stop) over.abort();
    let outcome: CallOutcome = { type: "refused" };
    if (stop && usage) outcome = { type: "finished", usage };
    else if (begun) outcome = { type: "severed", usage, outputBytes, lookups };
    reservation.settle(outcome);
  }
}

function sizeOf(event: OutputEvent): number {
  if (event.type === "text_delta") return Buffer.byteLength(event.text);
  return event.type === "call_delta" ? Buffer.byteLength(event.json) : 0;
}
