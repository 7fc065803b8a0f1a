import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, watch, watchFile } from "node:fs";
import { parseArgs } from "node:util";
import { fromRoot } from "./root.ts";

const SOURCES = ["src", "guidelines", "scripts"];
const CONFIGS = ["wrangler.toml", "wrangler.widgets.toml"];
const SETTLE_MS = 100;

const args = process.argv.slice(2);
const { vars } = parseArgs({
  strict: false,
  options: { vars: { type: "string", default: ".dev.vars" } },
}).values;

let server: ChildProcess | undefined;
let restarts = Promise.resolve();
let timer: NodeJS.Timeout | undefined;

/** A new process each time, so that changes to the build and the demonstrations count too. */
async function restart(): Promise<void> {
  if (server?.kill()) await once(server, "exit");
  const tether = import.meta.resolve("./launch/tether.js");
  server = fork(fromRoot("scripts/start.ts"), args, { execArgv: ["--import", tether] });
  server.on("exit", (code) => {
    // A mistake in the flags will not be mended by an edit.
    if (code === 0 || code === 2) process.exit(code);
    if (code === 1) console.error("Waiting for a change.");
  });
}

function onChange(): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    restarts = restarts.then(restart);
  }, SETTLE_MS);
}

for (const folder of SOURCES) watch(fromRoot(folder), { recursive: true }, onChange);
// Polled, because editors replace a file when they save it.
for (const file of [...CONFIGS.map((name) => fromRoot(name)), String(vars)].filter(existsSync)) {
  watchFile(file, { interval: 500 }, onChange);
}
await restart();
