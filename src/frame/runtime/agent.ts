import { LIMITS } from "../../protocol/limits.ts";
import type { Line } from "./line.ts";

/** `sendPrompt` and `sendToAgent`: a widget's two ways to start a turn. */
export function installAgentCalls(line: Line): void {
  Object.assign(window, {
    sendPrompt(text: unknown): void {
      line.sendOnGesture({ type: "prompt", text: withinLimit(String(text ?? "")) });
    },
    sendToAgent(data: unknown): void {
      line.sendOnGesture({ type: "data", json: withinLimit(JSON.stringify(data) ?? "null") });
    },
  });
}

function withinLimit(text: string): string {
  if (text.length <= LIMITS.widgetMessageChars) return text;
  throw new RangeError(`A message may have at most ${LIMITS.widgetMessageChars} characters.`);
}
