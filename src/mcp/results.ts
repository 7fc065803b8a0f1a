import type { CallToolResult } from "@modelcontextprotocol/server";
import { fitToShow } from "../protocol/errors.ts";

export function saying(...lines: (string | false)[]): CallToolResult {
  return { content: [{ type: "text", text: lines.filter(Boolean).join("\n") }] };
}

/** The SDK hands the model the message of whatever is thrown, and only some are fit for that. */
export function guarded<Input>(run: (input: Input) => Promise<CallToolResult>) {
  return (input: Input): Promise<CallToolResult> =>
    run(input).catch((error) => ({ ...saying(fitToShow(error).message), isError: true }));
}
