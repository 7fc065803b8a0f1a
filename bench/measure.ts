import { readdirSync, readFileSync } from "node:fs";

const MOST_RUNS = 15;

/** The CPU time of all of a process's threads so far. It needs Linux. */
export function cpuMsOf(pid: number | undefined): number {
  const nanoseconds = readdirSync(`/proc/${pid}/task`).map((thread) =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10),
  );
  return sum(nanoseconds) / 1e6;
}

/** Runs a trial 15 times, or for long enough, and gives the median of each of its figures. */
export async function medians<Figure extends string>(
  trial: () => Promise<Record<Figure, number>>,
  enoughMs = 3000,
): Promise<Record<Figure, number>> {
  const end = performance.now() + enoughMs;
  const first = await trial();
  const runs = [first];
  while (runs.length < MOST_RUNS && performance.now() < end) runs.push(await trial());
  const figures = Object.keys(first) as Figure[];
  const entries = figures.map((figure) => [figure, median(runs.map((run) => run[figure]))]);
  return Object.fromEntries(entries);
}

/** Does `work` so many times, some at once. */
export async function repeat(
  times: number,
  atOnce: number,
  work: (index: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  const lane = async () => {
    while (next < times) await work(next++);
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function percentile(values: number[], percent: number): number {
  const rank = Math.ceil((values.length * percent) / 100) - 1;
  return values.toSorted((a, b) => a - b)[Math.max(rank, 0)] ?? Number.NaN;
}

export const median = (values: number[]): number => percentile(values, 50);
