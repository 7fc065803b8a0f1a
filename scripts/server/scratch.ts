import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "../build.ts";
import { UNPACED } from "../scripted-model/perform.ts";
import { type ScriptedModelOptions, serveScriptedModel } from "../scripted-model/serve.ts";
import { type Server, type ServerOptions, startServer } from "./server.ts";
import type { Settings } from "./settings.ts";

export interface ScratchOptions {
  vars?: Settings;
  onLog?(line: string): void;
  model?: ScriptedModelOptions;
  guests?: ServerOptions["guests"];
  inspectorPort?: number;
}

export type ScratchService = Awaited<ReturnType<typeof startScratchService>>;

/** The whole product on a free port and throwaway state, with an unpaced scripted model. */
export async function startScratchService(options: ScratchOptions = {}) {
  await build();
  const model = await serveScriptedModel({ pace: UNPACED, ...options.model });
  const stateDir = await mkdtemp(join(tmpdir(), "vitrine-"));
  const { onLog = printUnlessTurnReport, guests, inspectorPort } = options;
  const start = (port: number, vars = options.vars) =>
    startServer({
      port,
      stateDir,
      onLog,
      guests,
      inspectorPort,
      settings: { ...model.settings, ...vars },
    });

  let server: Server | undefined = await start(0);
  const { url, port } = server;

  /** Ends workerd with SIGKILL. The model and the state stay. */
  async function kill() {
    await server?.kill();
    server = undefined;
  }

  return {
    url,
    model,
    stateDir,
    pid: () => server?.pid,
    kill,
    /** Starts again on the same port and state, killing the server first if it runs. */
    async restart(vars?: Settings) {
      await kill();
      server = await start(port, vars);
    },
    async stop() {
      await kill();
      await model.close();
      await rm(stateDir, { recursive: true, force: true });
    },
  };
}

/** Every turn logs its figures, which would bury what else the Workers have to say. */
function printUnlessTurnReport(line: string): void {
  if (!line.startsWith('{"event":"turn"')) console.error(line);
}
