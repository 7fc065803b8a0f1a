import { mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { fromRoot } from "../../../scripts/root.ts";
import { runProgram } from "../../support/program.ts";

/** Packing and installing are slow on a busy machine, or with an empty cache. */
const NPM_MS = 240_000;

export const PATIENCE = { timeout: 2 * NPM_MS };

/** What a command printed. It must succeed. */
export async function run(cwd, command, ...args) {
  const deadlineMs = command === "npm" ? NPM_MS : undefined;
  const { code, stdout, stderr } = await runProgram(command, args, { cwd, deadlineMs });
  expect(code, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

export function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "vitrine-package-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }), PATIENCE.timeout);
  return folder;
}

/** Packs one of the project's packages, and returns the tarball's path. */
export async function pack(folder) {
  const destination = emptyFolder();
  const printed = await run(fromRoot(folder), "npm", "pack", "--pack-destination", destination);
  return join(destination, printed.trim().split("\n").at(-1));
}

/** Installs into a new project, from npm's cache where it can. */
export async function install(spec) {
  const project = emptyFolder();
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
  // npm 12 takes no git URL unless it is allowed.
  const flags = ["--prefer-offline", "--no-audit", "--no-fund", "--allow-git=root"];
  await run(project, "npm", "install", ...flags, spec);
  return project;
}
