import { EventEncoder } from "@ag-ui/encoder";
import { answer } from "./answer.ts";

const RUN = { threadId: "thread", runId: "run" };

const EVENTS = {
  start: () => ({ type: "RUN_STARTED", ...RUN }),
  "text-start": ({ id }) => ({ type: "TEXT_MESSAGE_START", messageId: id, role: "assistant" }),
  "text-delta": ({ id, text }) => ({ type: "TEXT_MESSAGE_CONTENT", messageId: id, delta: text }),
  "text-end": ({ id }) => ({ type: "TEXT_MESSAGE_END", messageId: id }),
  "tool-input-start": ({ id, toolName }) => ({
    type: "TOOL_CALL_START",
    toolCallId: id,
    toolCallName: toolName,
  }),
  "tool-input-delta": ({ id, delta }) => ({ type: "TOOL_CALL_ARGS", toolCallId: id, delta }),
  "tool-input-end": ({ id }) => ({ type: "TOOL_CALL_END", toolCallId: id }),
  finish: () => ({ type: "RUN_FINISHED", ...RUN }),
};

/** The same answer in AG-UI's events, with only their required fields. */
export default {
  async fetch(request: Request): Promise<Response> {
    const encoder = new EventEncoder();
    const encode = new TransformStream({
      transform(part, controller) {
        const event = EVENTS[part.type]?.(part);
        if (event) controller.enqueue(new TextEncoder().encode(encoder.encode(event)));
      },
    });
    const events = answer((await request.json()).text).fullStream.pipeThrough(encode);
    return new Response(events, { headers: { "Content-Type": encoder.getContentType() } });
  },
};
