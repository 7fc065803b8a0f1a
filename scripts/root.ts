import { resolve } from "node:path";

/** A path inside the package, which need not be the folder that a command is run from. */
export function fromRoot(...segments: string[]): string {
  return resolve(import.meta.dirname, "..", ...segments);
}
