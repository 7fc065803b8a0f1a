import * as z from "zod";
import { Query } from "./query.ts";

/** What answers may hold besides prose. In `components` mode they hold blocks and nothing else. */
export const Mode = z.enum(["widgets", "components", "both"]);
export type Mode = z.infer<typeof Mode>;

export const BlockAction = z.object({
  label: z.string(),
  request: z.string().describe("What the model is asked to do."),
  target: z.string().optional().describe("The block that the answer replaces."),
});
export type BlockAction = z.infer<typeof BlockAction>;

const path = z.array(z.union([z.string(), z.int()]));

/** Sets the value at a path within the props, or appends to the text there. */
export const PropChange = z.union([
  z.object({ path, value: z.unknown() }),
  z.object({ path, append: z.string() }),
]);
export type PropChange = z.infer<typeof PropChange>;

const identity = {
  id: z.string().describe("Unique in the conversation. A replacement keeps it."),
  component: z.string(),
};

const content = {
  props: z.record(z.string(), z.unknown()).describe("Not to be shown if the block is invalid."),
  query: Query.optional().describe("What gave its data, and gives it again when a file changes."),
  action: BlockAction.optional().describe("Present on a button."),
  unfinished: z.boolean().optional().describe("It is invalid because it was cut off."),
};

export const BlockPart = z.object({
  type: z.literal("block"),
  ...identity,
  status: z.enum(["streaming", "ready", "invalid"]),
  ...content,
});
export type BlockPart = z.infer<typeof BlockPart>;

export const BlockEvent = z.discriminatedUnion("status", [
  z.object({ ...identity, status: z.literal("streaming"), changes: z.array(PropChange) }),
  z.object({
    ...identity,
    status: z
      .enum(["ready", "invalid"])
      .describe("A ready block never gives way to an invalid one."),
    ...content,
    turn: z.int().optional().describe("For a replacement, the turn that holds the block."),
    draft: z.string().optional().describe("A streaming block that turned out to be this one."),
  }),
]);
export type BlockEvent = z.infer<typeof BlockEvent>;
