import { VitrineError } from "../../protocol/errors.ts";
import type { Model } from "../models/model.ts";
import { endpointOf, type ModelSettings } from "../models/settings.ts";
import type { Provider } from "../provider.ts";
import { anthropicProvider } from "./anthropic/provider.ts";
import { openAiProvider } from "./openai/provider.ts";

const ADAPTERS = { anthropic: anthropicProvider, openai: openAiProvider };

export function connect(settings: ModelSettings, model: Model): Provider {
  const endpoint = endpointOf(settings, model.provider);
  if (!endpoint) {
    const message = `${model.name} is no longer set up here. Begin a new conversation.`;
    throw new VitrineError("misconfigured", message);
  }
  return ADAPTERS[model.provider](model, endpoint, settings.EFFORT);
}
