import { spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { ensureBrowser } from "./ensure-browser.ts";
import { fromRoot } from "./root.ts";

const CHECKS = [
  "biome check --error-on-warnings",
  "knip --no-progress",
  "tsc -p tsconfig.worker.json",
  "tsc -p tsconfig.browser.json",
  "tsc -p tsconfig.node.json",
];

function passes(command: string): boolean {
  console.log(`\n> ${command}`);
  const PATH = fromRoot("node_modules/.bin") + delimiter + process.env.PATH;
  const options = { cwd: fromRoot(), env: { ...process.env, PATH }, shell: true };
  return spawnSync(command, { ...options, stdio: "inherit" }).status === 0;
}

// Arguments go to vitest, and mean that only tests are wanted.
const filters = process.argv.slice(2).map((argument) => JSON.stringify(argument));
const commands = [...(filters.length > 0 ? [] : CHECKS), ["vitest run", ...filters].join(" ")];

ensureBrowser();
const failed = commands.filter((command) => !passes(command));
if (failed.length > 0) {
  console.error(`\nFailed:\n${failed.map((command) => `  ${command}`).join("\n")}`);
  process.exitCode = 1;
}
