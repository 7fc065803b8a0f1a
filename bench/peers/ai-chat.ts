import { AIChatAgent } from "@cloudflare/ai-chat";
import { routeAgentRequest } from "agents";
import { convertToModelMessages } from "ai";
import { answer } from "./answer.ts";

/** Cloudflare's chat agent, as its README sets it up. It stores messages, and resumes streams. */
export class Chat extends AIChatAgent {
  override async onChatMessage() {
    return answer(await convertToModelMessages(this.messages)).toUIMessageStreamResponse();
  }
}

export default {
  fetch: (request: Request, env: Cloudflare.Env) => routeAgentRequest(request, env),
};
