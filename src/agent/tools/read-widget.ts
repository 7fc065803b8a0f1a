import * as z from "zod";
import { defineTool } from "../tool.ts";
import { Title, widgetTitled } from "../widgets/title.ts";

export const readWidget = defineTool({
  name: "read_widget",
  description:
    "Gives the source of a widget's current version. Use it before an edit only when you cannot tell the source from this conversation.",
  input: z.object({ title: Title }),
  open: ({ widgets }) => ({
    async run({ title }) {
      return { result: { text: await widgets.source(widgetTitled(title, widgets)) } };
    },
  }),
});
