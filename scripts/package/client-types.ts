import { execFileSync } from "node:child_process";
import { cpSync, globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fromRoot } from "../root.ts";

const TYPES = fromRoot("packages/client/dist/types");
const ZOD = fromRoot("node_modules/zod");
const ZOD_FILES = ["LICENSE", "index.d.ts", "v4/{classic,core,locales}/*.d.ts"];

/** Writes the client package's declarations. */
export function writeClientTypes(): void {
  rmSync(TYPES, { recursive: true, force: true });
  const tsc = [fromRoot("node_modules/typescript/bin/tsc"), "-p", fromRoot("packages/client")];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });

  // Our types are inferred from Zod's. With a copy of those, the package depends on nothing.
  for (const name of globSync("**/*.d.ts", { cwd: TYPES })) {
    const copy = `"${"../".repeat(name.split(sep).length - 1)}zod/index.js"`;
    const file = join(TYPES, name);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll('"zod"', copy));
  }
  for (const name of globSync(ZOD_FILES, { cwd: ZOD })) {
    cpSync(join(ZOD, name), join(TYPES, "zod", name));
  }
}
