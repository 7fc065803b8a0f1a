import type Anthropic from "@anthropic-ai/sdk";
import { createParser } from "eventsource-parser";
import { LIMITS } from "../../../protocol/limits.ts";
import { ModelError } from "../../provider.ts";

type StreamEvent = Anthropic.RawMessageStreamEvent;

/**
 * The events of a response, with deltas that arrived together joined into one. The SDK's own
 * reader takes several promises and a timer for each delta, which is most of a turn's CPU time.
 */
export async function* readEvents(response: Response): AsyncGenerator<StreamEvent> {
  if (!response.body) return;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  const arrived: (StreamEvent | Anthropic.ErrorResponse)[] = [];
  const parser = createParser({
    onEvent({ data }) {
      const event = JSON.parse(data);
      if (!joinDelta(arrived.at(-1), event)) arrived.push(event);
    },
  });

  // Cancelling ends the stream with no stop reason, which the loop takes as a passing fault.
  let heardAt = Date.now();
  const watchdog = setInterval(() => {
    if (Date.now() - heardAt > LIMITS.modelSilenceMs) reader.cancel().catch(() => {});
  }, LIMITS.modelSilenceMs / 10);

  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      heardAt = Date.now();
      parser.feed(decoder.decode(chunk.value, { stream: true }));
      for (const event of arrived.splice(0)) {
        if (event.type !== "error") yield event;
        else throw new ModelError("transient", "The model failed in the middle of its answer.");
      }
    }
  } finally {
    clearInterval(watchdog);
  }
}

function joinDelta(
  last: StreamEvent | Anthropic.ErrorResponse | undefined,
  next: StreamEvent,
): boolean {
  if (last?.type !== "content_block_delta" || next.type !== "content_block_delta") return false;
  if (last.delta.type === "input_json_delta" && next.delta.type === "input_json_delta") {
    last.delta.partial_json += next.delta.partial_json;
  } else if (last.delta.type === "text_delta" && next.delta.type === "text_delta") {
    last.delta.text += next.delta.text;
  } else return false;
  return true;
}
