import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { namesProvider } from "../../src/agent/models/settings.ts";
import { build } from "../build.ts";
import { UsageError } from "../command.ts";
import { serveScriptedModel } from "../scripted-model/serve.ts";
import { type ServerOptions, startServer } from "./server.ts";
import { readSettings } from "./settings.ts";

export const FLAGS = "[--port 8787] [--state .state] [--vars .dev.vars]";
const DEFAULT_VARS = ".dev.vars";

/** Builds and serves the product as the command line asks. With no key, the model is scripted. */
export async function serveLocally(guests?: ServerOptions["guests"]): Promise<void> {
  const { values: flags } = parseArgs({
    options: {
      port: { type: "string", default: "8787" },
      state: { type: "string", default: ".state" },
      vars: { type: "string" },
    },
  });
  if (!/^\d+$/.test(flags.port) || Number(flags.port) > 65_535) {
    throw new UsageError(`--port must be a number from 0 to 65535, not "${flags.port}".`);
  }
  if (!flags.state) throw new UsageError("--state must name a folder.");
  const varsFile = flags.vars ?? DEFAULT_VARS;
  const given = flags.vars === undefined && !existsSync(varsFile) ? {} : readSettings(varsFile);

  await build();
  const scripted = namesProvider(given) ? undefined : await serveScriptedModel({ record: false });
  const server = await startServer({
    port: Number(flags.port),
    stateDir: resolve(flags.state),
    settings: { ...given, ...scripted?.settings },
    guests,
  });

  console.log(`Vitrine is running at ${server.url}`);
  if (scripted) {
    console.log(`Replies are scripted. For a real model, set ANTHROPIC_API_KEY in ${varsFile}.`);
  }
}
