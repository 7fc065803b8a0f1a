import { spawnSync } from "node:child_process";

/**
 * Killing npm leaves its script running, with nothing to tell the script so.
 * @param {() => void} stop
 */
export function whenNpmDies(stop) {
  if (!process.env.npm_lifecycle_event) return;
  // Some shells stay in between npm and the script.
  const parent = spawnSync("ps", ["-o", "ppid=", "-o", "comm=", "-p", String(process.ppid)]);
  const [, aboveShell] = /(\d+)\s+(?:\S*\/)?sh\s*$/.exec(String(parent.stdout)) ?? [];
  const watched = [process.ppid, Number(aboveShell)].filter(Boolean);
  setInterval(() => watched.every(isAlive) || stop(), 100);
}

/** @param {number} pid */
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "EPERM";
  }
}
