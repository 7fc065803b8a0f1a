import type { Exchange } from "./director.ts";

const encoder = new TextEncoder();

/** The bytes of a response, made as they are read. It notes in `exchange` how the reading ended. */
export function eventStream<Event>(
  events: AsyncIterable<Event> | Iterable<Event>,
  frame: (event: Event) => string,
  exchange: Exchange,
  bytesPerWrite = Number.POSITIVE_INFINITY,
): ReadableStream<Uint8Array> {
  async function* writes() {
    for await (const event of events) {
      const bytes = encoder.encode(frame(event));
      for (let at = 0; at < bytes.length; at += bytesPerWrite) {
        // Without a turn of the event loop, the socket would join the pieces again.
        if (at > 0) await new Promise(setImmediate);
        yield bytes.subarray(at, at + bytesPerWrite);
      }
    }
  }

  const source = writes();
  return new ReadableStream(
    {
      async pull(controller) {
        const { value } = await source.next();
        if (exchange.state === "aborted") return;
        if (value) return controller.enqueue(value);
        exchange.state = "finished";
        controller.close();
      },
      cancel() {
        exchange.state = "aborted";
      },
    },
    { highWaterMark: 0 },
  );
}
