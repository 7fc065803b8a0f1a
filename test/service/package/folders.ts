import { execFile } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { fromRoot } from "../../../scripts/root.ts";

/** Installing is slow on a busy machine, or with an empty cache. */
export const PATIENCE = { timeout: 480_000 };

export const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd })).stdout;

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
