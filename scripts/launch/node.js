import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";

/** @param {string} version */
function isRecent(version) {
  // `import.meta.main` came in 24.2.
  return version.localeCompare("v24.2", "en", { numeric: true }) >= 0;
}

/**
 * The path of a Node that is recent enough: this one, or one from conda-forge, kept in `.node/`.
 * @param {string} root
 */
export function findNode(root) {
  if (isRecent(process.version)) return process.execPath;
  const prefix = join(root, ".node");
  const node = join(prefix, process.platform === "win32" ? "node.exe" : "bin/node");
  if (existsSync(node) && spawnSync(node, ["--version"]).status === 0) return node;

  const need = `Vitrine needs Node 24.2 or later, and this is Node ${process.versions.node}.`;
  const advice = "Install it from https://nodejs.org, then run this command again.";
  if (spawnSync("micromamba", ["--version"]).status !== 0) throw new Error(`${need} ${advice}`);

  console.log(`${need} Getting it from conda-forge, into ${prefix}.`);
  rmSync(prefix, { recursive: true, force: true });
  const create = ["create", "--yes", "--quiet", "--prefix", prefix, "-c", "conda-forge"];
  if (spawnSync("micromamba", [...create, "nodejs=24"], { stdio: "inherit" }).status !== 0) {
    throw new Error(`micromamba could not get Node 24. ${advice}`);
  }
  return node;
}
