import { spawn } from "node:child_process";
import { constants } from "node:os";
import { whenNpmDies } from "./npm-parent.js";

/**
 * Runs a script in place of this process: each ends when the other does.
 * @param {string} node
 * @param {string} script
 * @param {string[]} args
 */
export function handOver(node, script, args) {
  const tether = new URL("tether.js", import.meta.url).href;
  const child = spawn(node, ["--import", tether, script, ...args], {
    stdio: ["inherit", "inherit", "inherit", "ipc"],
  });
  child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => child.kill(signal));
  }
  whenNpmDies(() => child.kill());
}
