#!/usr/bin/env node
// The `vitrine` command of an installed package. Like launch.js, it must run on an old Node.
// The package may be read-only, so this writes nothing there.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { handOver } from "./launch/hand-over.js";
import { findNode } from "./launch/node.js";

const root = resolve(fileURLToPath(import.meta.url), "../..");
const args = process.argv.slice(2);
const command = args[0] === "deploy" || args[0] === "start" ? args.shift() : "start";
const script = join(root, `dist/${command}.js`);

try {
  if (args[0] === "--version") {
    console.log(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version);
  } else if (existsSync(script)) {
    const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
    handOver(findNode(join(cache, "vitrine")), script, args);
  } else {
    throw new Error(
      "Vitrine was not built when it was installed. Install it with scripts allowed.",
    );
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
