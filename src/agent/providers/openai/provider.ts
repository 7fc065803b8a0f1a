import type OpenAI from "openai";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Model } from "../../models/model.ts";
import type { Effort, Endpoint } from "../../models/settings.ts";
import { ModelError, type ModelEvent, type Provider } from "../../provider.ts";
import { uniqueCallIds } from "../call-ids.ts";
import { modelErrorOf } from "../errors.ts";
import { readEventData } from "../read.ts";
import { ChunkTranslator } from "./events.ts";
import { bodyOf } from "./request.ts";

/** Any server of the Chat Completions API: OpenAI, OpenRouter, Ollama, vLLM and so on. */
export function openAiProvider(model: Model, endpoint: Endpoint, effort: Effort): Provider {
  return {
    model,
    canForceTool: model.forcedTool,
    async *stream(request, signal): AsyncGenerator<ModelEvent> {
      try {
        const body = bodyOf(request, model, effort, endpoint.baseUrl);
        const client = await clientOf(endpoint);
        const response = await client.chat.completions.create(body, { signal }).asResponse();
        const translator = new ChunkTranslator(uniqueCallIds(request.transcript));
        for await (const batch of readEventData(response)) {
          for (const data of batch) yield* translator.translate(chunkOf(data));
        }
        yield* translator.end();
      } catch (error) {
        throw modelErrorOf(error);
      }
    },
  };
}

function chunkOf(data: string): Partial<OpenAI.ChatCompletionChunk> {
  const chunk = JSON.parse(data);
  if (chunk.error)
    throw new ModelError("transient", "The model failed in the middle of its answer.");
  return chunk;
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
