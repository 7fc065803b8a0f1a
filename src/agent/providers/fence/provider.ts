import type { ModelEvent, Provider } from "../../provider.ts";
import { uniqueCallIds } from "../call-ids.ts";
import { INLINE_TOOLS } from "./names.ts";
import { withoutTools } from "./request.ts";
import { FenceScanner } from "./scanner.ts";

/** Gives tools to a model that has none, or streams them badly: it writes calls as code fences. */
export function withFences(provider: Provider): Provider {
  return {
    model: provider.model,
    canForceTool: false,
    async *stream(request, signal): AsyncGenerator<ModelEvent> {
      if (request.tools.length === 0) return yield* provider.stream(request, signal);

      // A widget's fence is read even where widgets are off, to be refused instead of shown.
      const tools = [...INLINE_TOOLS, ...request.tools.map(({ name }) => name)];
      const scanner = new FenceScanner(tools, uniqueCallIds(request.transcript));
      for await (const event of provider.stream(withoutTools(request), signal)) {
        if (event.type === "text_delta") yield* scanner.push(event.text);
        else if (
          event.type === "stop" &&
          event.reason !== "refused" &&
          event.reason !== "malformed"
        ) {
          const brokeOff = scanner.isInMidCall;
          yield* scanner.end();
          yield brokeOff ? { type: "stop", reason: "cut_off" } : event;
        } else if (event.type !== "text_end") yield event;
      }
    },
  };
}
