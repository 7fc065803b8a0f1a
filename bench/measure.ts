import { readdirSync, readFileSync } from "node:fs";

/** The CPU time of all of a process's threads so far. It needs Linux. */
export function cpuMs(pid: number | undefined): number {
  const nanoseconds = readdirSync(`/proc/${pid}/task`).map((thread) =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10),
  );
  return sum(nanoseconds) / 1e6;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function percentile(values: number[], percent: number): number {
  const rank = Math.ceil((values.length * percent) / 100) - 1;
  return values.toSorted((a, b) => a - b)[Math.max(rank, 0)] ?? Number.NaN;
}

export const round = (value: number, digits = 1): number => Number(value.toFixed(digits));
