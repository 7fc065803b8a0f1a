import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { basename } from "node:path";
import { convertV4MiniflareOptions, Miniflare, type V4MiniflareOptions } from "miniflare";

export interface Workerd {
  pid: number;
  url: URL;
  /** Ends it with SIGKILL, which is all that Miniflare ever sends. */
  kill(): Promise<void>;
}

let starting: Promise<unknown> = Promise.resolve();

/** Runs Workers on loopback, in a workerd process that cannot outlive this one. */
export function startWorkerd(options: V4MiniflareOptions): Promise<Workerd> {
  // One at a time, or there is no telling whose process is whose.
  const started = starting.then(() => start(options));
  starting = started.catch(() => {});
  return started;
}

async function start(options: V4MiniflareOptions): Promise<Workerd> {
  let pid = 0;
  // Miniflare keeps its child process to itself, but Node announces every one that is made.
  const onChild = (message: unknown) => {
    const child = (message as { process: ChildProcess }).process;
    child.once("spawn", () => {
      if (!child.pid || !basename(child.spawnfile).startsWith("workerd")) return;
      pid = child.pid;
      killWhenOrphaned(child);
    });
  };
  subscribe("child_process", onChild);
  try {
    const miniflare = new Miniflare(
      convertV4MiniflareOptions({ host: "127.0.0.1", cf: false, logRequests: false, ...options }),
    );
    const url = await miniflare.ready;
    return { pid, url, kill: () => miniflare.dispose() };
  } finally {
    unsubscribe("child_process", onChild);
  }
}

/**
 * After a `kill -9` none of our code runs, and workerd would keep the port. So a shell waits on a
 * pipe from us, which the system closes however we end. Windows ends children by itself.
 */
function killWhenOrphaned(child: ChildProcess): void {
  if (process.platform === "win32") return;
  const guard = spawn("/bin/sh", ["-c", `read _; kill -9 ${child.pid}`], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  child.once("exit", () => guard.kill());
}
