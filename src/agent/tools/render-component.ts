import * as z from "zod";
import { REGISTRY } from "../../components/registry.ts";
import { BlockCall } from "../blocks/block-call.ts";
import { definitionOf, type Tool } from "../tool.ts";

const Block = z.union(
  Array.from(REGISTRY.values(), ({ name, description, props }) =>
    z.object({ component: z.literal(name), props }).describe(description),
  ),
);

export const renderComponent: Tool = {
  definition: definitionOf({
    name: "render_component",
    description:
      "Shows the user one block, at this place in your answer. It fills in while you write it, so give the component before its props.",
    input: z.object({
      replaces: z.string().optional().describe("The id of a block whose place this one takes."),
      block: Block,
    }),
  }),
  open: (host) => new BlockCall(host),
};
