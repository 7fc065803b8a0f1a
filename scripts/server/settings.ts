import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { UsageError } from "../command.ts";

export type Settings = Record<string, string>;

/** Reads a file of `NAME=value` lines. A blank value counts as not set. */
export function readSettings(file: string): Settings {
  try {
    // `trim` also drops the byte-order mark that some editors write.
    const entries = Object.entries(parseEnv(readFileSync(file, "utf8").trim()));
    return Object.fromEntries(entries.filter(([, value]) => value)) as Settings;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const reason = code === "ENOENT" ? "does not exist" : `cannot be read (${code})`;
    throw new UsageError(`The settings file ${file} ${reason}.`);
  }
}

/** The secrets that are kept with the state, made up on first use. */
export function keptSecrets(stateDir: string): Settings {
  const file = join(stateDir, "secrets.vars");
  if (!existsSync(file)) {
    const lines = ["SIGNING_SECRET", "WIDGET_URL_SECRET"].map(
      (name) => `${name}=${randomBytes(32).toString("hex")}\n`,
    );
    writeFileSync(`${file}.new`, lines.join(""), { mode: 0o600 });
    renameSync(`${file}.new`, file);
  }
  return readSettings(file);
}
