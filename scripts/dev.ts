import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { parseArgs } from "node:util";
import { watch } from "chokidar";
import { fromRoot } from "./root.ts";
import { freePort } from "./server/port.ts";

const SOURCES = [
  "src",
  "guidelines",
  "scripts",
  "public/index.html",
  "wrangler.toml",
  "wrangler.widgets.toml",
];
const SETTLE_MS = 100;

// The server checks the flags. These two are only looked at.
const { port, vars } = parseArgs({
  strict: false,
  options: { port: { type: "string" }, vars: { type: "string", default: ".dev.vars" } },
}).values;
const args = process.argv.slice(2);
// Open pages must find the server again.
if (port === "0") args.push("--port", String(await freePort(0)));

let server: ChildProcess | undefined;
let restarts = Promise.resolve();
let timer: NodeJS.Timeout | undefined;

/** A new process each time, so that changes to the build and the demonstrations count too. */
async function restart(): Promise<void> {
  if (server?.kill()) await once(server, "exit");
  const tether = import.meta.resolve("./launch/tether.js");
  server = fork(fromRoot("scripts/dev/server.ts"), args, { execArgv: ["--import", tether] });
  server.on("exit", (code) => {
    // A mistake in the flags will not be mended by an edit.
    if (code === 0 || code === 2) process.exit(code);
    if (code === 1) console.error("Waiting for a change.");
  });
}

const watched = [...SOURCES.map((path) => fromRoot(path)), String(vars)];
watch(watched, { ignoreInitial: true }).on("all", () => {
  clearTimeout(timer);
  timer = setTimeout(() => {
    restarts = restarts.then(restart);
  }, SETTLE_MS);
});
await restart();
