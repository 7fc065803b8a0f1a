import { setTimeout as sleep } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import { LIMITS } from "../../protocol/limits.ts";
import type { ModelEvent, ModelRequest, Provider } from "../provider.ts";
import { EventTranslator, forbidsCalls } from "./anthropic-events.ts";
import { messagesOf, toolOf } from "./anthropic-request.ts";
import { modelErrorOf } from "./errors.ts";

export interface AnthropicOptions {
  apiKey: string;
  baseUrl: string;
  model: string;
  effort: NonNullable<Anthropic.OutputConfig["effort"]>;
  contextTokens: number;
}

/** The stop reason follows the last block at once, if it follows at all. */
const STOP_REASON_GRACE_MS = 20;

export function anthropicProvider(options: AnthropicOptions): Provider {
  const client = new Anthropic({
    apiKey: options.apiKey,
    baseURL: options.baseUrl,
    maxRetries: 0,
    timeout: LIMITS.modelSilenceMs,
    streamIdleTimeout: LIMITS.modelSilenceMs,
  });

  function send(request: ModelRequest, signal: AbortSignal) {
    return client.messages.create(
      {
        model: options.model,
        max_tokens: request.maxOutputTokens,
        output_config: { effort: options.effort },
        // One breakpoint is shared by all conversations; the other moves with this one's end.
        system: [{ type: "text", text: request.system, cache_control: { type: "ephemeral" } }],
        cache_control: { type: "ephemeral" },
        ...(request.tools.length > 0 && { tools: request.tools.map(toolOf) }),
        messages: messagesOf(request.transcript),
        stream: true,
      },
      { signal },
    );
  }

  return {
    contextTokens: options.contextTokens,
    async *stream(request, signal): AsyncGenerator<ModelEvent> {
      try {
        const stream = await send(request, signal);
        const source = stream[Symbol.asyncIterator]();
        const translator = new EventTranslator();
        for (let next = await source.next(); !next.done; ) {
          let upcoming: ReturnType<typeof source.next> | undefined;
          for (const event of translator.translate(next.value)) {
            if (event.type === "call_end") {
              upcoming = source.next();
              const peeked = await Promise.race([
                upcoming.catch(() => {}),
                sleep(STOP_REASON_GRACE_MS),
              ]);
              if (peeked && !peeked.done && forbidsCalls(peeked.value)) continue;
            }
            yield event;
          }
          next = await (upcoming ?? source.next());
        }
      } catch (error) {
        throw modelErrorOf(error);
      }
    },
  };
}
