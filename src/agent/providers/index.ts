import { VitrineError } from "../../protocol/errors.ts";
import type { Model } from "../models/model.ts";
import { endpointOf, type ModelSettings } from "../models/settings.ts";
import type { Provider } from "../provider.ts";
import { anthropicProvider } from "./anthropic/provider.ts";
import { withFences } from "./fence/provider.ts";
import { openAiProvider } from "./openai/provider.ts";

const ADAPTERS = { anthropic: anthropicProvider, openai: openAiProvider };

export function providerOf(settings: ModelSettings, model: Model): Provider {
  const endpoint = endpointOf(settings, model.provider);
  if (!endpoint) {
    const message = `${model.name} is no longer set up here. Begin a new conversation.`;
    throw new VitrineError("misconfigured", message);
  }
  const provider = ADAPTERS[model.provider](model, endpoint, settings.EFFORT);
  return model.transport === "fence" ? withFences(provider) : provider;
}
