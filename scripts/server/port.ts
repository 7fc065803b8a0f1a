import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { UsageError } from "../command.ts";

/** Checks that a port is free, or for 0 picks one: the widget origin must name it in advance. */
export async function freePort(port: number): Promise<number> {
  const probe = createServer().listen(port, "127.0.0.1");
  await once(probe, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const reason = code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`;
    throw new UsageError(`Port ${port} ${reason}. Choose another with --port.`);
  });
  const address = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return address.port;
}
