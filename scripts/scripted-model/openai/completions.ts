import { readBody } from "../body.ts";
import type { Director } from "../director.ts";
import { asksForFences, replyInFences } from "../fences.ts";
import { perform, tokensIn } from "../perform.ts";
import { errorResponse, Refusal } from "../refusal.ts";
import { eventStream } from "../stream.ts";
import { DONE, toChunks } from "./chunks.ts";
import { checkHistory, questionOf } from "./history.ts";
import { Body } from "./schema.ts";

const CONTEXT_WINDOW = 128_000;

const frame = (chunk: unknown) => `data: ${chunk === DONE ? DONE : JSON.stringify(chunk)}\n\n`;

/** `POST /v1/chat/completions`, for any model's name. */
export function completionsApi(director: Director): (request: Request) => Promise<Response> {
  const reasoningBehind = new Map<string, string>();

  return async (request) => {
    if (request.headers.get("authorization") !== `Bearer ${director.apiKey}`) {
      throw new Refusal("Incorrect API key provided", 401);
    }
    const { json, body } = await readBody(request, Body);
    if (body.model.startsWith("gpt-5") && body.max_tokens) {
      throw new Refusal("max_tokens is not supported with this model: use max_completion_tokens");
    }
    checkHistory(body.messages, reasoningBehind);
    const tokens = tokensIn(JSON.stringify([body.tools, body.messages]).length);
    const window = director.contextWindow ?? CONTEXT_WINDOW;
    if (tokens > window) throw new Refusal(`The maximum context length is ${window} tokens`);

    const usage = {
      input_tokens: tokens,
      output_tokens: 0,
      cache_read_input_tokens: 0,
      cache_creation_input_tokens: 0,
    };
    const exchange = director.accept(json, usage);
    const said = body.messages.map(({ role, content }) => ({ role, text: content ?? "" }));
    const reply = asksForFences(said[0]?.text ?? "")
      ? replyInFences(director, said)
      : director.replyTo(questionOf(body.messages));
    if ("status" in reply) {
      exchange.state = "finished";
      return errorResponse(reply.status, reply.message, reply.retryAfter);
    }
    const headers = { "content-type": "text/event-stream" };
    if ("events" in reply) {
      return new Response(eventStream([...reply.events, DONE], frame, exchange), { headers });
    }
    const beats = perform(reply, {
      pace: director.pace,
      maxTokens: body.max_completion_tokens ?? body.max_tokens ?? window,
      streamsArguments: () => true,
    });
    const chunks = toChunks(beats, { body, usage }, reasoningBehind);
    return new Response(eventStream(chunks, frame, exchange, reply.bytesPerWrite), { headers });
  };
}
