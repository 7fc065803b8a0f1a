import { messagesApi } from "./anthropic/messages.ts";
import type { Director } from "./director.ts";
import { completionsApi } from "./openai/completions.ts";
import { errorResponse, Refusal } from "./refusal.ts";

/** Answers a request in whichever format it came, and records why one was refused. */
export function bothApis(director: Director): (request: Request) => Promise<Response> {
  const [messages, completions] = [messagesApi(director), completionsApi(director)];
  return (request) =>
    (request.url.endsWith("/v1/chat/completions") ? completions : messages)(request).catch(
      (error) => {
        if (!(error instanceof Refusal)) throw error;
        director.refusals.push(error.message);
        return errorResponse(error.status, error.message);
      },
    );
}
