import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { V4WorkerOptions } from "miniflare";
import { unstable_getMiniflareWorkerOptions, unstable_readConfig } from "wrangler";
import { UsageError } from "../command.ts";
import { tryLock } from "../lock.ts";
import { fromRoot } from "../root.ts";
import { freePort } from "./port.ts";
import { keptSecrets, type Settings } from "./settings.ts";
import { startWorkerd } from "./workerd.ts";

export interface ServerOptions {
  /** 0 picks a free one. */
  port: number;
  stateDir: string;
  settings: Settings;
  /** Takes each line that the Workers log, which otherwise goes to the console. */
  onLog?(line: string): void;
  /** More Workers for the same workerd, each with its own routes. They get the same settings. */
  guests?: V4WorkerOptions[];
  /** Opens V8's inspector on this loopback port. */
  inspectorPort?: number;
}

export interface Server {
  url: string;
  port: number;
  /** workerd's. */
  pid: number;
  kill(): Promise<void>;
}

/** Runs both built Workers on one loopback port, told apart by hostname. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { onLog, guests = [] } = options;
  const port = await freePort(options.port);
  const lock = lockState(options.stateDir);
  try {
    const settings = {
      WIDGET_ORIGIN: `http://*.widgets.localhost:${port}`,
      ...keptSecrets(options.stateDir),
      ...options.settings,
      LOCAL: "true",
    };
    const workerd = await startWorkerd({
      port,
      inspectorPort: options.inspectorPort,
      handleStructuredLogs: onLog && (({ message }) => onLog(message)),
      resourcePersistencePath: options.stateDir,
      workers: [...workers(settings), ...guests.map((guest) => ({ bindings: settings, ...guest }))],
    });
    const kill = () => workerd.kill().finally(() => lock[Symbol.dispose]());
    return { url: `http://localhost:${port}`, port, pid: workerd.pid, kill };
  } catch (error) {
    lock[Symbol.dispose]();
    throw error;
  }
}

/** Two servers on one state would each believe that they alone run an object. */
function lockState(stateDir: string): Disposable {
  try {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new UsageError(`${stateDir} cannot hold the state: ${(error as Error).message}`);
  }
  const lock = tryLock(join(stateDir, "lock"));
  if (lock) return lock;
  throw new UsageError(`Another server is using ${stateDir}. Choose another folder with --state.`);
}

function workers(settings: Settings): V4WorkerOptions[] {
  const { WIDGET_ORIGIN = "", WIDGET_URL_SECRET = "" } = settings;
  const hostname = URL.parse(WIDGET_ORIGIN)?.hostname;
  if (!hostname || hostname === "localhost") {
    throw new UsageError("WIDGET_ORIGIN must be a URL on another hostname than the app's.");
  }
  // The first Worker gets every request that no route matches.
  return [
    worker("wrangler.toml", settings),
    worker("wrangler.widgets.toml", { WIDGET_ORIGIN, WIDGET_URL_SECRET }, [`${hostname}/*`]),
  ];
}

function worker(file: string, settings: Settings, routes: string[] = []): V4WorkerOptions {
  const config = unstable_readConfig({ config: fromRoot(file) });
  // With a folder that holds no .dev.vars, wrangler does not announce that it is using one.
  const elsewhere = { ...config, userConfigPath: fromRoot("dist", file) };
  const { workerOptions, main = "" } = unstable_getMiniflareWorkerOptions(elsewhere);
  // The bundle is a single module, and Miniflare refuses rules for finding others.
  const { modulesRules: _, ...bindings } = workerOptions;
  return {
    ...bindings,
    name: config.name,
    modules: [{ type: "ESModule", path: main }],
    routes,
    // In place of those that wrangler found by itself in .dev.vars and .env.
    bindings: { ...(config.vars as Settings), ...settings },
  };
}
