import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { fromRoot } from "../root.ts";

export interface Step {
  name: string;
  /** The files and folders that decide what it writes, from the package's root. */
  inputs: string[];
  output: string;
  run(): Promise<unknown>;
}

/** Runs a step, unless it has already succeeded on these very inputs. */
export async function runIfStale({ name, inputs, output, run }: Step): Promise<void> {
  const stamp = fromRoot("dist", `.${name}.stamp`);
  const current = fingerprint(inputs);
  const built = existsSync(stamp) && existsSync(fromRoot(output));
  if (built && readFileSync(stamp, "utf8") === current) return;
  rmSync(stamp, { force: true });
  await run();
  writeFileSync(stamp, current);
}

function fingerprint(inputs: string[]): string {
  const patterns = inputs.flatMap((input) => [input, `${input}/**`]);
  const hash = createHash("sha256");
  for (const path of globSync(patterns, { cwd: fromRoot() }).sort()) {
    const file = fromRoot(path);
    if (statSync(file).isFile()) hash.update(`${path}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}
