import { execFile } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { wait } from "../../src/client/retry.ts";
import type { Findings } from "./findings.ts";

const SAMPLE_MS = 3000;
/** A shorter stretch is all warming up, and says nothing of leaks. */
const LEAST_SAMPLES = 16;
const MOST_GROWTH = 1.2;

async function residentMb(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)]);
  return Number(stdout) / 2 ** 10;
}

/** What the app Worker and its objects still hold once garbage is collected. */
async function heapMb(inspector: WebSocket): Promise<number> {
  async function ask(id: number, method: string) {
    inspector.send(JSON.stringify({ id, method }));
    for (;;) {
      const answer = JSON.parse((await once(inspector, "message"))[0].data);
      if (answer.id === id) return answer.result;
    }
  }
  await ask(1, "HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await ask(2, "Runtime.getHeapUsage");
  return (usedSize + backingStorageSize) / 2 ** 20;
}

function mediansOfQuarters(samples: number[]): number[] {
  const size = samples.length / 4;
  return [0, 1, 2, 3].map((quarter) => {
    const part = samples.slice(quarter * size, (quarter + 1) * size).sort((a, b) => a - b);
    return Math.round(part[part.length >> 1] ?? 0);
  });
}

/**
 * Memory is level if the heap in the last quarter is like that in the second. The process's size is
 * only reported: it also holds SQLite's caches, which grow with the data.
 */
export async function watchMemory(
  workerd: { pid: number; inspectorPort: number },
  findings: Findings,
  over: AbortSignal,
): Promise<void> {
  const inspector = new WebSocket(`ws://127.0.0.1:${workerd.inspectorPort}/core:user:vitrine`);
  await once(inspector, "open");
  const samples = { heap: [] as number[], process: [] as number[] };
  while (!over.aborted) {
    samples.heap.push(await heapMb(inspector));
    samples.process.push(await residentMb(workerd.pid));
    await wait(over, SAMPLE_MS);
  }
  inspector.close();
  if (samples.heap.length < LEAST_SAMPLES) return;

  for (const [kind, sizes] of Object.entries(samples)) {
    for (const [index, mb] of mediansOfQuarters(sizes).entries()) {
      findings.counts[`memory: MB of ${kind} in quarter ${index + 1}`] = mb;
    }
  }
  const [, warm = 0, , last = 0] = mediansOfQuarters(samples.heap);
  findings.require(last <= warm * MOST_GROWTH, `The heap grew from ${warm} MB to ${last} MB.`);
}
