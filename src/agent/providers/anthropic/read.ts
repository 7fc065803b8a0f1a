import type Anthropic from "@anthropic-ai/sdk";
import { ModelError } from "../../provider.ts";
import { readEventData } from "../read.ts";

type StreamEvent = Anthropic.RawMessageStreamEvent;

/** The events of a response, with deltas that arrived together joined into one. */
export async function* readEvents(response: Response): AsyncGenerator<StreamEvent> {
  for await (const batch of readEventData(response)) {
    const events: (StreamEvent | Anthropic.ErrorResponse)[] = [];
    for (const data of batch) {
      const event = JSON.parse(data);
      if (!joinDelta(events.at(-1), event)) events.push(event);
    }
    for (const event of events) {
      if (event.type !== "error") yield event;
      else throw new ModelError("transient", "The model failed in the middle of its answer.");
    }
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
