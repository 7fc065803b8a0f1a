import assistant from "../../guidelines/assistant.md";
import core from "../../guidelines/core.md";
import type { Prompt } from "./provider.ts";
import { TOOLS } from "./tools/index.ts";

/** The same bytes for every conversation, so that all of them share one cache entry. */
export const PROMPT: Prompt = {
  system: `${assistant}\n${core}`,
  tools: TOOLS.map((tool) => tool.definition),
};
