import type { Exchange } from "./director.ts";

/** The bytes of a response, made as they are read. It notes in `exchange` how the reading ended. */
export function eventStream<Event>(
  events: AsyncIterable<Event> | Iterable<Event>,
  frame: (event: Event) => string,
  exchange: Exchange,
  bytesPerWrite?: number,
): ReadableStream<Uint8Array> {
  async function* writes() {
    let unsent = Buffer.alloc(0);
    for await (const event of events) {
      unsent = Buffer.concat([unsent, Buffer.from(frame(event))]);
      const size = bytesPerWrite ?? unsent.length;
      for (; size > 0 && unsent.length >= size; unsent = unsent.subarray(size)) {
        yield unsent.subarray(0, size);
        // Without a turn of the event loop, the socket would join the pieces again.
        if (bytesPerWrite) await new Promise(setImmediate);
      }
    }
    if (unsent.length > 0) yield unsent;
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
