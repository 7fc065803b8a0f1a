import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { UsageError } from "../command.ts";

/**
 * Below the ports that the system hands out by itself. One of those could go to another socket
 * before workerd has bound it, or while workerd restarts.
 */
const QUIET_PORTS = [20_000, 32_768] as const;

/** Checks that a port is free, or for 0 picks one: the widget origin must name it in advance. */
export async function freePort(wanted: number): Promise<number> {
  const port = wanted || randomInt(...QUIET_PORTS);
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE" && !wanted) return freePort(0);
    const reason = code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`;
    throw new UsageError(`Port ${port} ${reason}. Choose another with --port.`);
  }
  await once(probe.close(), "close");
  return port;
}
