import { MessageStream } from "@anthropic-ai/sdk/lib/MessageStream";
import type { Director, Exchange } from "../director.ts";
import { asksForFences, replyInFences } from "../fences.ts";
import { perform } from "../perform.ts";
import { errorResponse, Refusal } from "../refusal.ts";
import { type StreamedReply, thinking } from "../reply.ts";
import { eventStream } from "../stream.ts";
import { admit } from "./admit.ts";
import { passThroughCache } from "./cache.ts";
import { type Event, toEvents } from "./events.ts";
import { checkHistory, mergeRoles, questionOf, textOf } from "./history.ts";
import { COMPATIBLE } from "./models.ts";
import { readPrompt } from "./prompt.ts";
import type { Body } from "./schema.ts";

const RESUMABLE = ["pause_turn", "compaction"];

/** `POST /v1/messages`, as strict as the real one. */
export function messagesApi(director: Director): (request: Request) => Promise<Response> {
  const cache = new Set<string>();
  /** Signatures in recordings, which only their maker could check. */
  const recordedSignatures = new Set<string>();
  /** Prompts whose reply paused: it may be sent back as the last message, which is no prefill. */
  const paused = new Set<string | undefined>();

  return async (request) => {
    const { json, body, traits } = await admit(request, director.apiKey);
    const messages = mergeRoles(body.messages);
    checkHistory(messages);
    const prompt = readPrompt(body, messages, recordedSignatures);
    const last = messages.at(-1);
    if (
      last?.role === "assistant" &&
      !paused.has(prompt.prefixes.at(-last.content.length - 1)?.hash)
    ) {
      throw new Refusal("Prefill is not supported: end with a user message");
    }
    const window = director.contextWindow ?? traits.contextWindow;
    if (prompt.tokens > window) {
      throw new Refusal(`prompt is too long: ${prompt.tokens} tokens > ${window} maximum`);
    }
    const usage = passThroughCache(cache, body, prompt);
    const exchange = director.accept(json, usage);

    const noteStop = (reason?: string) => {
      if (reason && RESUMABLE.includes(reason)) paused.add(prompt.prefixes.at(-1)?.hash);
    };
    const said = messages.map(({ role, content }) => ({ role, text: textOf(content) }));
    const reply = asksForFences(textOf(body.system))
      ? replyInFences(director, said)
      : director.replyTo(questionOf(messages));
    if ("status" in reply) {
      exchange.state = "finished";
      return errorResponse(reply.status, reply.message, reply.retryAfter);
    }
    if ("events" in reply) {
      for (const { delta } of reply.events as { delta?: Record<string, string> }[]) {
        if (delta?.signature) recordedSignatures.add(delta.signature);
        noteStop(delta?.stop_reason);
      }
      return respond(reply.events as Event[], body, exchange);
    }
    noteStop(reply.stop);
    const beats = perform(traits.alwaysThinks ? withThinking(reply) : reply, {
      pace: director.pace,
      maxTokens: body.max_tokens,
      streamsArguments: (name) =>
        traits === COMPATIBLE ||
        body.tools.some((tool) => tool.name === name && tool.eager_input_streaming),
    });
    const events = toEvents(beats, { body, usage, binding: prompt.binding });
    return respond(events, body, exchange, reply.bytesPerWrite);
  };
}

/** A model that always thinks signs every reply, so the history is held to account in every test. */
function withThinking(reply: StreamedReply): StreamedReply {
  const { blocks } = reply;
  const lacksIt =
    blocks.some((part) => "pieces" in part) && blocks.every(({ type }) => type !== "thinking");
  return lacksIt ? { ...reply, blocks: [thinking(), ...blocks] } : reply;
}

async function respond(
  events: AsyncIterable<Event> | Iterable<Event>,
  body: Body,
  exchange: Exchange,
  bytesPerWrite?: number,
): Promise<Response> {
  if (body.stream) {
    const frame = (event: Event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
    return new Response(eventStream(events, frame, exchange, bytesPerWrite), {
      headers: { "content-type": "text/event-stream" },
    });
  }
  const lines = eventStream(events, (event) => `${JSON.stringify(event)}\n`, exchange);
  return Response.json(await MessageStream.fromReadableStream(lines).finalMessage());
}
