import * as z from "zod";
import { title, units } from "../../components/fields.ts";
import { REGISTRY } from "../../components/registry.ts";
import { BlockCall } from "../blocks/block-call.ts";
import { definitionOf, type Tool } from "../tool.ts";

const Typed = Array.from(REGISTRY.values(), ({ name, description, props }) =>
  z.object({ component: z.literal(name), props }).describe(description),
);

const Queried = z
  .object({
    component: z.enum(
      [...REGISTRY.values()].filter((one) => one.fromResult).map(({ name }) => name),
    ),
    props: z.object({ title: title(z), ...units(z) }).describe("A table takes only the title."),
    query: z.looseObject({ table: z.string() }).describe("Written like the input of query_data."),
  })
  .describe(
    "A chart or table of an attached file, within the same bounds. Use it in place of typing the figures: it is exact, and follows the file. A chart's labels are the first column. A bar chart takes one measure; a line chart draws each measure, or each value of a second group.",
  );

export const renderComponent: Tool = {
  definition: definitionOf({
    name: "render_component",
    description:
      "Shows the user one block, at this place in your answer. It fills in while you write it, so give the component before its props.",
    input: z.object({
      replaces: z.string().optional().describe("The id of a block whose place this one takes."),
      block: z.union([...Typed, Queried]),
    }),
  }),
  open: (host) => new BlockCall(host),
};
