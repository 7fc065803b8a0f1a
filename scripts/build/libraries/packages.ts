import { readdirSync, readFileSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { dirname, join } from "node:path";
import { LIBRARIES } from "../../../src/protocol/libraries.ts";

/** The last three.js that models write for as a global, installed under an alias. */
export const THREE_GLOBAL = "three-r128";
export const PACKAGES = [...LIBRARIES, THREE_GLOBAL];

const DATE_ADAPTER = "chartjs-adapter-date-fns";

interface Manifest {
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
}

/** A path in an installed package, wherever npm has put it. */
export function inPackage(name: string, path = "", from: string = import.meta.filename): string {
  const manifest = findPackageJSON(name, from);
  if (!manifest) throw new Error(`${name} is not installed. Run npm install.`);
  return join(dirname(manifest), path);
}

export function readFromPackage(name: string, path: string): string {
  return readFileSync(inPackage(name, path), "utf8");
}

function manifestIn(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The licences of the libraries and of all that their bundles may hold. */
export function licences(packages: string[]): string {
  const folders = new Set(packages.map((name) => inPackage(name)));
  // The date adapter bundles its peer.
  if (packages.includes(DATE_ADAPTER)) {
    folders.add(inPackage("date-fns", "", inPackage(DATE_ADAPTER, "package.json")));
  }
  const texts: string[] = [];
  for (const folder of folders) {
    const { name, version, license = "", dependencies = {} } = manifestIn(folder);
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    const text = files.map((file) => readFileSync(join(folder, file), "utf8")).join("\n");
    texts.push(`${name} ${version} ${license}\n\n${text}`);
    for (const dependency of Object.keys(dependencies)) {
      if (dependency.startsWith("@types/")) continue;
      folders.add(inPackage(dependency, "", join(folder, "package.json")));
    }
  }
  return texts.join(`\n\n${"=".repeat(80)}\n\n`);
}
