import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

/**
 * Installs a folder's packages, unless those in its lock file are there already.
 * @param {string} folder
 */
export function installIfStale(folder) {
  const wanted = packagesIn(join(folder, "package-lock.json"));
  const installed = packagesIn(join(folder, "node_modules/.package-lock.json"));
  const current = Object.entries(wanted).every(
    ([path, { version, optional }]) =>
      !path || installed[path]?.version === version || (optional && !installed[path]),
  );
  if (current) return;

  console.log(`Installing packages in ${folder}.`);
  const { status } = spawnSync("npm ci --include=dev", {
    cwd: folder,
    shell: true,
    stdio: "inherit",
  });
  if (status !== 0) throw new Error("npm could not install the packages.");
}

/**
 * @param {string} lockFile
 * @returns {Packages}
 */
function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}
