import { EventSourceParserStream } from "eventsource-parser/stream";
import type { ServerEvent } from "../protocol/events.ts";
import { LIMITS } from "../protocol/limits.ts";

export type ReceivedEvent = ServerEvent & { id?: string };

const SILENCE_MS = 3 * LIMITS.heartbeatMs;

/** The events of an SSE response. A connection that died without closing ends in an error. */
export async function* readEvents(response: Response): AsyncGenerator<ReceivedEvent> {
  if (!response.body) return;
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(new Error("The stream went silent.")), SILENCE_MS);
  };
  const reader = response.body
    .pipeThrough(new TextDecoderStream(), { signal: silence.signal })
    .pipeThrough(new EventSourceParserStream({ onComment: heard }))
    .getReader();
  try {
    for (;;) {
      heard();
      const { done, value } = await reader.read();
      if (done) return;
      yield { id: value.id, type: value.event, data: JSON.parse(value.data) } as ReceivedEvent;
    }
  } finally {
    clearTimeout(timer);
    reader.cancel().catch(() => {});
  }
}
