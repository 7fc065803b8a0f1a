import assistant from "../../guidelines/assistant.md";
import blocks from "../../guidelines/blocks.md";
import blocksOnly from "../../guidelines/blocks-only.md";
import core from "../../guidelines/core.md";
import queries from "../../guidelines/queries.md";
import webGuide from "../../guidelines/web.md";
import type { Mode } from "../protocol/blocks.ts";
import type { Prompt } from "./provider.ts";
import { TOOLS } from "./tools/index.ts";

export const GUIDES: Record<Mode, string> = {
  widgets: [assistant, core, queries].join("\n"),
  components: [blocksOnly, blocks].join("\n"),
  both: [assistant, core, queries, blocks].join("\n"),
};

/** The same bytes for all of a tenant's conversations, so that they share one cache entry. */
export function promptFor(mode: Mode, instructions = "", web = false): Prompt {
  const extra = instructions.trim() && `\n# From the user's organisation\n\n${instructions}\n`;
  const tools = TOOLS[mode].map((tool) => tool.definition);
  if (web) return { system: `${GUIDES[mode]}\n${webGuide}${extra}`, tools, web };
  return { system: GUIDES[mode] + extra, tools };
}
