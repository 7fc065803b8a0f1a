// Every npm command starts here. It must run on an old Node with nothing installed, so it is plain
// JavaScript with no dependencies: it gets what the command needs, and then hands over to it.
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { installIfStale } from "./launch/install.js";
import { findNode } from "./launch/node.js";
import { whenNpmDies } from "./launch/npm-parent.js";

const root = resolve(fileURLToPath(import.meta.url), "../..");
const [command = "start", ...args] = process.argv.slice(2);

try {
  const node = findNode(root);
  if (node !== process.execPath) process.env.PATH = dirname(node) + delimiter + process.env.PATH;
  installIfStale(root);
  if (command === "bench") installIfStale(join(root, "bench"));
  handOver(node);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}

/** @param {string} node */
function handOver(node) {
  const tether = new URL("launch/tether.js", import.meta.url).href;
  const child = spawn(node, ["--import", tether, join(root, `scripts/${command}.ts`), ...args], {
    stdio: ["inherit", "inherit", "inherit", "ipc"],
  });
  child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => child.kill(signal));
  }
  whenNpmDies(() => child.kill());
}
