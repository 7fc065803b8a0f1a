import { on, once } from "node:events";

const APP = "core:user:vitrine";

/** Connects to every isolate of a workerd: our Workers, and those that Miniflare adds. */
export async function inspectIsolates(port: number) {
  const host = `127.0.0.1:${port}`;
  const connect = async (id: string) => {
    const socket = new WebSocket(`ws://${host}/${id}`);
    await once(socket, "open");
    return socket;
  };
  const isolates: { id: string }[] = await (await fetch(`http://${host}/json`)).json();
  const app = await connect(APP);
  const others = await Promise.all(isolates.flatMap(({ id }) => (id === APP ? [] : connect(id))));
  const sockets = [app, ...others];
  let lastId = 0;

  async function ask(method: string, recipients: WebSocket[], signal: AbortSignal) {
    const id = ++lastId;
    for (const socket of recipients) socket.send(JSON.stringify({ id, method }));
    for await (const [{ data }] of on(app, "message", { signal })) {
      const answer = JSON.parse(data);
      if (answer.id === id) return answer.result;
    }
  }

  return {
    /** An isolate collects when it next runs code, so only the app's answer is waited for. */
    collectGarbage: (signal: AbortSignal) => ask("HeapProfiler.collectGarbage", sockets, signal),

    /** What the app Worker and its objects hold. */
    async heapBytes(signal: AbortSignal): Promise<number> {
      const { usedSize, backingStorageSize } = await ask("Runtime.getHeapUsage", [app], signal);
      return usedSize + backingStorageSize;
    },

    [Symbol.dispose]() {
      for (const socket of sockets) socket.close();
    },
  };
}
