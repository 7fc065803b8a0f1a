import { createParser } from "eventsource-parser";
import { LIMITS } from "../../protocol/limits.ts";

const READ_BYTES = 32 * 1024;

/** The last event of OpenAI's streams, which is not JSON. */
const DONE = "[DONE]";

/**
 * The data of a response's server-sent events, with those that arrived together in one list. The
 * SDKs' own readers take several promises for each event, which is most of a turn's CPU time.
 */
export async function* readEventData(response: Response): AsyncGenerator<string[]> {
  if (!response.body) return;
  // The default reader makes a new buffer for each read, which keeps the garbage collector busy.
  const reader = response.body.getReader({ mode: "byob" });
  const decoder = new TextDecoder();
  const arrived: string[] = [];
  let isOver = false;
  const parser = createParser({
    onEvent({ data }) {
      isOver ||= data.startsWith(DONE);
      if (data && !isOver) arrived.push(data);
    },
  });

  // Cancelling ends the stream with no stop reason, which the loop takes as a passing fault.
  const cancel = () => void reader.cancel().catch(() => {});
  let heardAt = Date.now();
  const watchdog = setInterval(() => {
    if (Date.now() - heardAt > LIMITS.modelSilenceMs) cancel();
  }, LIMITS.modelSilenceMs / 10);

  try {
    for (let buffer = new ArrayBuffer(READ_BYTES); !isOver; ) {
      const { value, done } = await reader.read(new Uint8Array(buffer));
      heardAt = Date.now();
      // Some endpoints leave out the blank line that ends their last event.
      parser.feed(done ? "\n\n" : decoder.decode(value, { stream: true }));
      if (done) isOver = true;
      else buffer = value.buffer;
      yield arrived.splice(0);
    }
  } finally {
    clearInterval(watchdog);
    cancel();
  }
}
