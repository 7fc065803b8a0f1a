import type OpenAI from "openai";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Model } from "../../models/model.ts";
import type { ModelEvent, Provider } from "../../provider.ts";
import { uniqueCallIds } from "../call-ids.ts";
import type { Effort, Endpoint } from "../endpoint.ts";
import { modelErrorOf } from "../errors.ts";
import { ChunkTranslator } from "./events.ts";
import { bodyOf } from "./request.ts";

/** Any server of the Chat Completions API: OpenAI, OpenRouter, Ollama, vLLM and so on. */
export function openAiProvider(model: Model, endpoint: Endpoint, effort: Effort): Provider {
  return {
    model,
    canForceTool: model.forcedTool,
    async *stream(request, signal): AsyncGenerator<ModelEvent> {
      let silence: ReturnType<typeof setTimeout> | undefined;
      try {
        const body = bodyOf(request, model, effort, endpoint.baseUrl);
        const client = await clientOf(endpoint);
        const stream = await client.chat.completions.create(body, { signal });
        // The SDK's own time-out ends with the headers.
        const listen = (): void => {
          clearTimeout(silence);
          silence = setTimeout(() => stream.controller.abort(), LIMITS.modelSilenceMs);
        };
        const translator = new ChunkTranslator(uniqueCallIds(request.transcript));
        listen();
        for await (const chunk of stream) {
          listen();
          yield* translator.translate(chunk);
        }
        yield* translator.end();
      } catch (error) {
        throw modelErrorOf(error);
      } finally {
        clearTimeout(silence);
      }
    },
  };
}

/** The SDK is loaded on first use, to keep it out of the cold start of every other request. */
async function clientOf(endpoint: Endpoint): Promise<OpenAI> {
  const { OpenAI } = await import("openai");
  return new OpenAI({
    apiKey: endpoint.apiKey,
    baseURL: endpoint.baseUrl,
    adminAPIKey: null,
    organization: null,
    project: null,
    maxRetries: 0,
    timeout: LIMITS.modelSilenceMs,
  });
}
