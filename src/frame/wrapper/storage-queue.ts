import type { StorageRequest } from "../../protocol/bridge.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { StorageResult } from "../../protocol/storage.ts";

export type QueuedCall = Omit<StorageRequest, "id">;

interface Job {
  call: QueuedCall;
  started: boolean;
  result: Promise<StorageResult>;
}

/**
 * Requests can overtake each other on the network, and widgets rarely await a write. So the calls
 * on one key go out one at a time, and a listing waits for all that came before it.
 */
export function storageQueue(perform: (call: QueuedCall) => Promise<StorageResult>) {
  const lastJobs = new Map<string, Job>();
  let waitingCalls = 0;
  let waitingChars = 0;

  return async function enqueue(call: QueuedCall): Promise<StorageResult> {
    if (waitingCalls >= LIMITS.storageCallsWaiting || waitingChars > LIMITS.storageWidgetBytes) {
      throw new Error("Too many storage calls are waiting.");
    }
    const listing = call.op === "list" || call.op === "entries";
    const lane = listing ? "" : `${call.scope}:${call.key}`;
    const last = lastJobs.get(lane);
    waitingChars += call.json.length;

    // A widget that saves on every frame costs one request at a time, not an ever longer queue.
    if (call.op === "set" && last?.call.op === "set" && !last.started) {
      waitingChars -= last.call.json.length;
      last.call = call;
      return last.result;
    }

    const earlier = listing ? [...lastJobs.values()] : [last, lastJobs.get("")];
    const job: Job = {
      call,
      started: false,
      result: Promise.allSettled(earlier.map((job) => job?.result))
        .then(() => {
          job.started = true;
          return perform(job.call);
        })
        .finally(() => {
          waitingCalls--;
          waitingChars -= job.call.json.length;
          if (lastJobs.get(lane) === job) lastJobs.delete(lane);
        }),
    };
    waitingCalls++;
    lastJobs.set(lane, job);
    return job.result;
  };
}
