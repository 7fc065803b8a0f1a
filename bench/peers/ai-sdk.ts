import { answer } from "./answer.ts";

/** A chat route on the Vercel AI SDK. It stores nothing. */
export default {
  async fetch(request: Request): Promise<Response> {
    return answer((await request.json()).text).toUIMessageStreamResponse();
  },
};
