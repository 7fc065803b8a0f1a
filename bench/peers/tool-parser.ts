import { hermesProtocol } from "@ai-sdk-tool/parser";

const tools = [{ type: "function", name: "show_widget", inputSchema: { type: "object" } }];

/** The AI SDK's middleware for models without tools, on a call in its own notation. */
export default {
  write: (input: object) =>
    `<tool_call>${JSON.stringify({ name: "show_widget", arguments: input })}</tool_call>`,

  async read(chunks: string[]): Promise<unknown> {
    const deltas = chunks.map((delta) => ({ type: "text-delta", id: "0", delta }));
    const parts = ReadableStream.from([...deltas, { type: "finish" }]).pipeThrough(
      hermesProtocol().createStreamParser({ tools }),
    );
    const call = (await Array.fromAsync(parts)).find(({ type }) => type === "tool-call");
    return JSON.parse(call.input);
  },
};
