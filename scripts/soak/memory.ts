import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { wait } from "../../src/client/retry.ts";
import type { Findings } from "./findings.ts";
import { inspectIsolates } from "./inspector.ts";

const SAMPLE_MS = 3000;
/** A shorter stretch is all warming up, and says nothing of leaks. */
const LEAST_SAMPLES = 16;
const MOST_GROWTH = { heap: 1.2, process: 1.1 };

/** In MB. */
type Sample = Record<keyof typeof MOST_GROWTH, number>;

/**
 * Samples until `over`. Miniflare's own isolates are collected too: their heaps are so small that V8
 * seldom does it, while their garbage pins some 90 KB of the process for each turn.
 */
export async function sampleMemory(
  workerd: { pid: number; inspectorPort: number },
  over: AbortSignal,
): Promise<Sample[]> {
  using isolates = await inspectIsolates(workerd.inspectorPort);
  const samples: Sample[] = [];
  try {
    while (!over.aborted) {
      await isolates.collectGarbage(over);
      const heap = (await isolates.heapBytes(over)) / 2 ** 20;
      samples.push({ heap, process: await residentMb(workerd.pid) });
      await wait(over, SAMPLE_MS);
    }
  } catch (error) {
    if (!over.aborted) throw error;
  }
  return samples;
}

/** Memory is level if the last quarter is like the second. */
export function auditMemory(samples: Sample[], findings: Findings): void {
  if (samples.length < LEAST_SAMPLES) {
    findings.counts["memory: samples, too few to judge"] = samples.length;
    return;
  }
  for (const kind of ["heap", "process"] as const) {
    const quarters = floorsOfQuarters(samples.map((sample) => sample[kind]));
    for (const [index, mb] of quarters.entries()) {
      findings.counts[`memory: MB of ${kind} in quarter ${index + 1}`] = mb;
    }
    const [, warm = 0, , last = 0] = quarters;
    const isLevel = last <= warm * MOST_GROWTH[kind];
    findings.require(isLevel, `The ${kind} grew from ${warm} MB to ${last} MB.`);
  }
}

async function residentMb(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)]);
  return Number(stdout) / 2 ** 10;
}

/** A leak raises the floor. The peaks only tell how many turns were running. */
function floorsOfQuarters(sizes: number[]): number[] {
  const length = sizes.length / 4;
  return [0, 1, 2, 3].map((quarter) =>
    Math.round(Math.min(...sizes.slice(quarter * length, (quarter + 1) * length))),
  );
}
