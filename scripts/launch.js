// Every npm command starts here. It must run on an old Node with nothing installed, so it is plain
// JavaScript with no dependencies: it gets what the command needs, and then hands over to it.
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { handOver } from "./launch/hand-over.js";
import { installIfStale } from "./launch/install.js";
import { findNode } from "./launch/node.js";

const root = resolve(fileURLToPath(import.meta.url), "../..");
const [command = "start", ...args] = process.argv.slice(2);

// npm also runs `prepare` after it installs this project's own packages, when nothing is packed.
const { npm_command: npmCommand = "", npm_config_local_prefix: npmProject } = process.env;
if (command === "prepare" && npmProject === root && !/^(pack|publish|run)/.test(npmCommand)) {
  process.exit(0);
}

try {
  const node = findNode(root);
  if (node !== process.execPath) process.env.PATH = dirname(node) + delimiter + process.env.PATH;
  installIfStale(root);
  if (command === "bench") installIfStale(join(root, "bench"));
  handOver(node, join(root, `scripts/${command}.ts`), args);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
