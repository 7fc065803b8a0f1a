import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Settings } from "../server/settings.ts";
import type { WorkerConfig } from "./config.ts";

export interface WranglerCall {
  args: string[];
  /** Written to the folder that wrangler runs in, as JSON. */
  files: { "wrangler.json": WorkerConfig; "secrets.json"?: Settings };
  /** Keep what it prints. Otherwise it has the terminal, and may ask questions. */
  capture?: boolean;
}

/** `records` is wrangler's account of what it did, one JSON object a line. */
export type Wrangler = (call: WranglerCall) => Promise<{ stdout: string; records: string }>;

export class WranglerError extends Error {
  readonly printed: string;

  constructor(args: string[], printed: string) {
    super(`wrangler ${args.join(" ")} failed.`);
    this.printed = printed;
  }
}

const manifest = createRequire(import.meta.url).resolve("wrangler/package.json");
export const WRANGLER_BIN = join(manifest, "../bin/wrangler.js");

/** It runs in a private, empty folder, where it can pick up no .env or .dev.vars. */
export const runWrangler: Wrangler = async ({ args, files, capture }) => {
  await using folder = await mkdtempDisposable(join(tmpdir(), "vitrine-deploy-"));
  const recordsFile = join(folder.path, "records.ndjson");
  await writeFile(recordsFile, "");
  for (const [name, content] of Object.entries(files)) {
    await writeFile(join(folder.path, name), JSON.stringify(content));
  }
  const child = spawn(process.execPath, [WRANGLER_BIN, ...args], {
    cwd: folder.path,
    env: { ...process.env, WRANGLER_OUTPUT_FILE_PATH: recordsFile },
    stdio: capture ? "pipe" : "inherit",
  });
  const [[code], stdout = [], stderr = []] = await Promise.all([
    once(child, "close"),
    child.stdout?.setEncoding("utf8").toArray(),
    child.stderr?.setEncoding("utf8").toArray(),
  ]);
  if (code !== 0) throw new WranglerError(args, stderr.join(""));
  return { stdout: stdout.join(""), records: await readFile(recordsFile, "utf8") };
};
