import assistant from "../../guidelines/assistant.md";
import blocks from "../../guidelines/blocks.md";
import blocksOnly from "../../guidelines/blocks-only.md";
import core from "../../guidelines/core.md";
import type { Mode } from "../protocol/blocks.ts";
import type { Prompt } from "./provider.ts";
import { TOOLS } from "./tools/index.ts";

export const GUIDES: Record<Mode, string> = {
  widgets: [assistant, core].join("\n"),
  components: [blocksOnly, blocks].join("\n"),
  both: [assistant, core, blocks].join("\n"),
};

/** The same bytes for all of a tenant's conversations, so that they share one cache entry. */
export function promptFor(mode: Mode, instructions = ""): Prompt {
  const extra = instructions.trim() && `\n# From the user's organisation\n\n${instructions}\n`;
  return { system: GUIDES[mode] + extra, tools: TOOLS[mode].map((tool) => tool.definition) };
}
