import { tool } from "ai";
import * as z from "zod";
import { answer } from "./answer.ts";

const load_guidelines = tool({
  description: "Call this before the first widget.",
  inputSchema: z.object({ modules: z.array(z.string()) }),
  execute: async () => "The guidelines.",
});

/** The usual recipe's server: an empty page, and a chat route whose model must load guidelines. */
export default {
  async fetch(request: Request): Promise<Response> {
    if (request.method === "POST") {
      return answer(await request.text(), { load_guidelines }).toUIMessageStreamResponse();
    }
    const page = '<!doctype html><input aria-label="Message"><main></main>';
    return new Response(page, { headers: { "Content-Type": "text/html" } });
  },
};
