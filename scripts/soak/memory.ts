import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { wait } from "../../src/client/retry.ts";
import type { Findings } from "./findings.ts";

/** A shorter stretch is all warming up, and says nothing of leaks. */
const LEAST_SAMPLES = 60;
const MOST_GROWTH = 1.2;

async function residentMb(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)]);
  return Math.round(Number(stdout) / 1024);
}

/** Samples a process each second. Its memory is level if the last quarter is like the second. */
export async function watchMemory(pid: number, findings: Findings, over: AbortSignal) {
  const samples: number[] = [];
  while (!over.aborted) {
    samples.push(await residentMb(pid));
    await wait(over, 1000);
  }
  if (samples.length < LEAST_SAMPLES) return;

  const medians = [0, 1, 2, 3].map((quarter) => {
    const part = samples.slice(
      (quarter * samples.length) / 4,
      ((quarter + 1) * samples.length) / 4,
    );
    return part.sort((a, b) => a - b)[part.length >> 1] ?? 0;
  });
  for (const [index, mb] of medians.entries()) {
    findings.counts[`memory: MB in quarter ${index + 1}`] = mb;
  }
  const [, warm = 0, , last = 0] = medians;
  findings.require(last <= warm * MOST_GROWTH, `Memory grew from ${warm} MB to ${last} MB.`);
}
