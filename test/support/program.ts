import { execFile } from "node:child_process";

/** Less than a test's own time, so that it is the program that gets the blame. */
export const DEADLINE_MS = 50_000;

/** Runs a program to its end, with no input. One that hangs is killed, and the error names it. */
export function runProgram(command, args, { deadlineMs = DEADLINE_MS, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const terms = { ...options, timeout: deadlineMs, killSignal: "SIGKILL" };
    const child = execFile(command, args, terms, (error, stdout, stderr) => {
      if (!error?.killed) return resolve({ code: error ? error.code : 0, stdout, stderr });
      const line = [command, ...args].join(" ");
      reject(new Error(`${line} did not end in ${deadlineMs} ms. It printed:\n${stdout}${stderr}`));
    });
    child.stdin.end();
  });
}
