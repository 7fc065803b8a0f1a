import { GuidelinesRequest, guidelinesFor } from "../guidelines.ts";
import { defineTool } from "../tool.ts";

export const loadGuidelines = defineTool({
  name: "load_guidelines",
  description:
    "Gives detailed advice for a kind of widget. It delays the answer, so use it only for a demanding widget, and load a module once in a conversation.",
  input: GuidelinesRequest,
  open({ output }) {
    output.emit({ type: "status", data: { text: "Reading the design guidelines…" } });
    return { run: (request) => ({ result: { text: guidelinesFor(request) } }) };
  },
});
